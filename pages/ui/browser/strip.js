// A lesson's strip of steps. It gives each step an entry in the history, takes the focus to a new
// step and announces it, and lets the arrow keys go on or back. See pages/course/strip.py.

import { find, MARKUP, on } from "./markup.js";
import { pause } from "./runs.js";

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

// address.js makes the server's next address replace this copy, so Back returns to the original.
const keepInHistory = () =>
  History.prototype.pushState.call(history, history.state, "", location.href);

function followKeys(event) {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  const isSlide = document.documentElement.hasAttribute("data-focused");
  // A control keeps its own keys, and only a slide gives up Page Up and Page Down, to a clicker.
  const isFree = event.target.matches(`body, h2, ${MARKUP.main}, .strip a, ${MARKUP.stepButton}`);
  if (!isPlain || !isFree || (event.key.startsWith("Page") && !isSlide)) return;
  document.querySelector(`.st-key-go-to-${KEYS[event.key]} button`)?.click();
}

async function focusHeading(name, isNewStep) {
  const heading = () =>
    document.getElementById(name) ?? (find("idle") && document.querySelector("h1"));
  if (isNewStep) find("main").scrollTo({ top: 0 });
  while (!heading()) await pause(30);
  heading().tabIndex = -1;
  heading().focus({ preventScroll: true });
}

function build(parent) {
  const strip = parent.appendChild(document.createElement("nav"));
  strip.className = "strip";
  strip.innerHTML = '<div></div><span role="status"></span>';
  if (!document.documentElement.dataset.hasSteps) {
    document.documentElement.dataset.hasSteps = true;
    on("click", MARKUP.stepButton, keepInHistory);
    addEventListener("keydown", followKeys);
  }
  return strip;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const strip = parentElement.querySelector(".strip") ?? build(parentElement);
  const [list, status] = strip.children;
  const before = strip.shown?.lesson === data.lesson ? strip.shown : null;
  strip.shown = data;
  strip.ariaLabel = data.label;
  if (!before) list.replaceChildren(...data.places.map(() => document.createElement("a")));
  data.places.forEach(({ name, shown, label, kind }, at) => {
    const link = Object.assign(list.children[at], {
      href: `?at=${name}`,
      textContent: shown,
      ariaLabel: label,
      title: label,
      className: kind,
      ariaCurrent: name === data.at ? "step" : null,
    });
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // to another tab
      event.preventDefault();
      if (name === data.at) return;
      keepInHistory();
      setTriggerValue("step", name);
    };
  });
  const current = list.querySelector("[aria-current]");
  if (before?.at !== data.at) list.scrollLeft = current.offsetLeft - list.clientWidth / 2;
  if (before && before.at !== data.at) {
    status.textContent = current.ariaLabel;
    focusHeading(data.at, true);
  } else if (before && before.isRevealed !== data.isRevealed) {
    focusHeading(data.at, false); // the button that had the focus has gone
  }
}
