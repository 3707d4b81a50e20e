// The address: one history entry for each page, and the parameters that only the browser sets.
// Those are the "view": the stage's round, and the step of a slider inside a chart.

import { MARKUP, on } from "./markup.js";

export const CLOUD_FRAME = "/~/+/"; // Community Cloud serves the app in a frame, at this path
const push = History.prototype.pushState.bind(history);
const replace = History.prototype.replaceState.bind(history);
// Safari throws past 100 changes of the address in ten seconds, which a held arrow key would make.
const VIEW_PAUSE = 200;
let unwritten = {};
let viewTimer = null;

export function writeView() {
  const next = withView(new URL(location.href), Object.entries(unwritten));
  const isNew = next.href !== location.href;
  unwritten = {};
  clearTimeout(viewTimer);
  viewTimer = isNew ? setTimeout(writeView, VIEW_PAUSE) : null;
  if (isNew) replace(history.state, "", next);
  showInOuterAddress();
}

// Community Cloud copies the server's parameters to the address bar, but never hears of ours.
function showInOuterAddress() {
  if (parent === window || !location.pathname.includes(CLOUD_FRAME) || !frameElement) return;
  if (parent.location.search !== location.search)
    parent.history.replaceState(parent.history.state, "", location.search);
}

export function keepAddress(viewNames) {
  // A quick page's parameters can arrive before its path, and so land on the entry that is being
  // left. That entry gets back the address that it had when the link was clicked.
  let leftAt = location.href;
  on("click", "*", () => (leftAt = location.href));

  // Streamlit adds an entry for each change of the parameters, so Back would replay every move.
  history.pushState = history.replaceState = (state, title, address) => {
    const next = new URL(address ?? location.href, location.href);
    if (next.pathname === location.pathname) {
      setTimeout(showInOuterAddress, VIEW_PAUSE); // after Cloud has made its own copy
      const current = new URLSearchParams(location.search);
      return replace(
        state,
        title,
        withView(
          next,
          viewNames.map((name) => [name, current.get(name)]),
        ),
      );
    }
    unwritten = {};
    if (new URL(leftAt).pathname === location.pathname) replace(state, title, leftAt);
    push(state, title, next);
  };

  addEventListener("view-moved", ({ detail }) => {
    Object.assign(unwritten, detail);
    if (!viewTimer) writeView();
  });
  on("change", MARKUP.chartSlider, ({ value }) => moveView({ step: value }));
  on("animationstart", MARKUP.chartSlider, followAddress); // frame.css makes a new one say so
}

function withView(address, entries) {
  for (const [name, value] of entries) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address;
}

export function sharedAddress(extra) {
  const address = new URL(location.href);
  const isOnCloud = address.pathname.includes(CLOUD_FRAME);
  address.pathname = address.pathname.replace(CLOUD_FRAME, "/");
  if (isOnCloud && extra.focus) address.searchParams.set("embed", "true");
  return withView(address, Object.entries(extra)).href;
}

const moveView = (detail) => dispatchEvent(new CustomEvent("view-moved", { detail }));

// On arrival, and after Reset, a preset or another table.
export function startView({ names, given }) {
  moveView(Object.fromEntries(names.map((name) => [name, given[name]])));
  writeView();
  dispatchEvent(new Event("view-started"));
  document.querySelectorAll(MARKUP.chartSlider).forEach(followAddress);
}

function followAddress(slider) {
  slider.dataset.opening ??= slider.value;
  slider.value =
    parseInt(new URLSearchParams(location.search).get("step")) || slider.dataset.opening;
  slider.dispatchEvent(new Event("input", { bubbles: true })); // Streamlit then colours its track
}
