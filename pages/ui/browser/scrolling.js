// Keeping the picture in view: after a link or a preset, and above a phone's sliders.

const NOTE_HEIGHT = 56; // of the note that opens above the docked sliders

// The first under this heading, where a table will also do; or the page's first.
function firstPicture(heading, skipped = 0) {
  const kinds = [MARKUP.chart, MARKUP.component, ...(heading ? ["h2", "table"] : [])];
  const parts = [...find("main").querySelectorAll(kinds.join())].filter(
    (part) => !part.shadowRoot || part.shadowRoot.querySelector(".stage"),
  );
  const first = parts[parts.indexOf(heading) + 1 + skipped];
  return first?.matches("h2") ? null : first;
}

function dockTop() {
  const box = find("sliders")?.getBoundingClientRect();
  return box?.width > innerWidth / 2 ? box.top : null;
}

// Scrolls only down, and no further than it must.
function reveal(picture) {
  if (!picture) return;
  const { top, bottom } = picture.getBoundingClientRect();
  const floor = dockTop() ? dockTop() - NOTE_HEIGHT : innerHeight;
  const distance = Math.min(bottom - floor, top - find("header").getBoundingClientRect().bottom - 4);
  if (distance > 0) find("main").scrollBy({ top: distance });
}

// `name` is a heading's. Any other stands for the top of the page, and its first or second picture.
async function scrollToSection(name) {
  const askedAt = performance.now();
  await runEnded();
  await pause(400); // charts take their height when they are drawn
  if (movedAt > askedAt) return; // the learner has gone on, and must not be pulled away
  const heading = document.getElementById(name);
  if (heading) heading.scrollIntoView();
  else find("main").scrollTo({ top: 0 });
  reveal(firstPicture(heading, +(name === "second_picture")));
}

function suitPhones() {
  const showPicture = () => dockTop() && reveal(firstPicture(null));
  for (const type of ["pointerdown", "keydown"]) {
    on(type, `${MARKUP.sliders} [class*="st-key-live-"]`, showPicture);
  }
  on("click", MARKUP.menuLink, () => setTimeout(() => find("closeMenu")?.click()));
}

const sections = () => [...find("main").querySelectorAll("h2[id]")];

// A lesson's contents, made from its headings each time that they are opened.
function listSections() {
  on("click", ".where summary", ({ parentElement: contents }) => {
    const buttons = sections().map((heading) => {
      const button = Object.assign(document.createElement("button"), { textContent: heading.innerText });
      button.onclick = () => {
        contents.open = false;
        heading.tabIndex = -1;
        heading.focus({ preventScroll: true });
        heading.scrollIntoView();
      };
      return button;
    });
    contents.querySelector("nav").replaceChildren(...buttons);
  });
  on("click", `${MARKUP.sliders} a[href^="#"]`, (link, event) => {
    event.preventDefault();
    event.stopPropagation();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
  on("click", "*", (part) => part.closest(".where") || document.querySelector(".where")?.removeAttribute("open"));
}

// A step that is answered may take the focused field or button with it.
function keepFocusInProblems() {
  on("keydown", MARKUP.problem, refocus);

  async function refocus(card, { key, target }) {
    if (key !== "Enter" && key !== " ") return;
    movedAt = performance.now();
    await runEnded();
    while (card.querySelector(MARKUP.loading)) await pause(50);
    const now = document.activeElement, hasSubmitted = now === target && now.matches(MARKUP.submit);
    if (now === document.body || hasSubmitted) card.querySelector("input, button")?.focus();
  }
}
