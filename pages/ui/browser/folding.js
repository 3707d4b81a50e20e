// While a learner moves the sliders, the server leaves out the sections below their screen.

const SHIFT = 100; // pixels by which a move may shift the page, with no scrolling by the learner
let inView = null, edgeWasAt = 0;
const topOf = (part) => part.getBoundingClientRect().top;
const theFold = () => document.querySelector(".unfold");
const foldEdge = () => inView && (theFold() ?? sections()[inView.sections]);
const hasHalfTypedReply = () => [...document.querySelectorAll(`${MARKUP.problem} input[type="text"]`)].some((field) => field.value);

function foldBelowScreen() {
  if (!frame.data.canFocus || frame.data.isFocused || hasHalfTypedReply()) return;
  const now = { view: frame.data.view.id, sections: sections().filter((one) => topOf(one) < innerHeight).length };
  if (JSON.stringify(now) === JSON.stringify(inView)) return;
  // The page keeps its height, so that the scroll bar stays put.
  if (!theFold()) find("page").style.minHeight = `${find("page").offsetHeight}px`;
  frame.keep("in_view", (inView = now));
  edgeWasAt = foldEdge() && topOf(foldEdge());
}

async function unfolded() {
  if (inView?.view === frame.data.view.id) frame.keep("in_view", null);
  inView = null;
  while (isBusy() || (theFold() && !inView)) await pause(50);
  if (!inView) find("page").style.minHeight = "";
}

function keepFold() {
  // At the moment of the move, so that one message carries both.
  const movers = `${MARKUP.sliders} :is([class*="st-key-live-"] ${MARKUP.slider}, [class*="-button-redraw"])`;
  on("keydown", movers, (_, { key }) => /^(Arrow|Page|Home|End|Enter)/.test(key) && foldBelowScreen());
  on("pointerdown", movers, () => addEventListener("pointerup", foldBelowScreen, { capture: true, once: true }));
  const unfoldAbove = (height) => foldEdge() && topOf(foldEdge()) < height && unfolded();
  // A screen ahead, so that the rest is there before it comes into view.
  on("scroll", MARKUP.main, () => unfoldAbove(Math.max(innerHeight, Math.min(2 * innerHeight, edgeWasAt - SHIFT))));
  for (const type of ["animationstart", "resize"]) addEventListener(type, () => unfoldAbove(innerHeight), true);
  on("click", ".unfold", unfolded);
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => (ctrlKey || metaKey) && /^[afp]$/.test(key) && unfolded());
  addEventListener("view-started", () => inView && unfolded());
}
