// Keeping the picture in view: after a link or a preset, and above a phone's sliders.

import { find, MARKUP, on } from "./markup.js";
import { lastMoveAt, pause, runEnded } from "./runs.js";

const MOST_WAITING = 20_000;
const NOTE_HEIGHT = 56; // of the note that opens above the docked sliders

// The first under this heading, where a table will also do; or the page's first.
function firstPicture(heading, skipped = 0) {
  const kinds = [MARKUP.chart, MARKUP.component, ...(heading ? ["h2", "table"] : [])];
  const parts = [...find("main").querySelectorAll(kinds.join())].filter(
    (part) => !part.shadowRoot || part.shadowRoot.querySelector(".stage, .picture"),
  );
  const first = parts[parts.indexOf(heading) + 1 + skipped];
  return first?.matches("h2") ? null : first;
}

function dockTop() {
  const box = find("sliders")?.getBoundingClientRect();
  return box?.width > innerWidth / 2 && box.height ? box.top : null;
}

// Scrolls only down, and no further than it must.
function reveal(picture) {
  if (!picture) return;
  const { top, bottom } = picture.getBoundingClientRect();
  const floor = dockTop() ? dockTop() - NOTE_HEIGHT : innerHeight;
  const distance = Math.min(
    bottom - floor,
    top - find("header").getBoundingClientRect().bottom - 4,
  );
  if (distance > 0) find("main").scrollBy({ top: distance });
}

// A picture takes its height only when it is drawn, and on a slow phone that can take seconds.
async function picturesDrawn() {
  const isDrawing = () =>
    find("loading") ||
    [...document.querySelectorAll(MARKUP.chart)].some((chart) => !chart.querySelector(".marks")) ||
    [...document.querySelectorAll(MARKUP.component)].some((host) =>
      host.shadowRoot?.querySelector(".stage:not([data-round]), .picture:empty"),
    );
  const giveUpAt = performance.now() + MOST_WAITING;
  let height;
  while ((isDrawing() || height !== find("main").scrollHeight) && performance.now() < giveUpAt) {
    height = find("main").scrollHeight;
    await pause(150);
  }
}

// `name` is a heading's. Any other stands for the top of the page, and its first or second picture.
export async function scrollToSection(name) {
  const askedAt = performance.now();
  await runEnded();
  await picturesDrawn();
  if (lastMoveAt() > askedAt) return; // the learner has gone on, and must not be pulled away
  const heading = document.getElementById(name);
  if (heading) heading.scrollIntoView();
  else find("main").scrollTo({ top: 0 });
  reveal(firstPicture(heading, +(name === "second_picture")));
}

// A slider's note may link to the section of the lab that it changes.
export function followSectionLinks() {
  on("click", `${MARKUP.sliders} a[href^="#"]`, (link, event) => {
    event.preventDefault();
    event.stopPropagation();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
}

export function suitPhones() {
  const showPicture = () => dockTop() && reveal(firstPicture(null));
  for (const type of ["pointerdown", "keydown"]) {
    on(type, `${MARKUP.sliders} [data-live] input`, showPicture);
  }
  on("click", MARKUP.menuLink, () => setTimeout(() => find("closeMenu")?.click()));
}
