// While a learner moves the sliders, the server leaves out the sections below their screen.

let inView = null, foldedAt = 0;
const topOf = (part) => part.getBoundingClientRect().top;
const theFold = () => document.querySelector(".unfold");

function foldBelowScreen() {
  if (!frame.data.canFocus || frame.data.isFocused) return;
  const now = { view: frame.data.view.id, sections: sections().filter((one) => topOf(one) < innerHeight).length };
  if (JSON.stringify(now) === JSON.stringify(inView)) return;
  // The page keeps its height, so that the scroll bar stays put.
  if (!theFold()) find("page").style.minHeight = `${find("page").offsetHeight}px`;
  frame.keep("in_view", (inView = now));
  foldedAt = find("main").scrollTop;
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
  // A screen ahead, so that the rest is there before it comes into view.
  const isNear = (screens) => {
    const edge = inView && (theFold() ?? sections()[inView.sections]);
    return edge && topOf(edge) < screens * innerHeight;
  };
  on("scroll", MARKUP.main, (main) => main.scrollTop > foldedAt && isNear(2) && unfolded());
  for (const type of ["animationstart", "resize"]) addEventListener(type, () => isNear(1) && unfolded(), true);
  on("click", ".unfold", unfolded);
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => (ctrlKey || metaKey) && /^[afp]$/.test(key) && unfolded());
  addEventListener("view-started", () => inView && unfolded());
}
