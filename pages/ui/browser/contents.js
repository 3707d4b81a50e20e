// A lesson's list of contents, and the links that lead to its sections.

import { find, MARKUP, on } from "./markup.js";

export const sections = () => [...find("main").querySelectorAll("h2[id]")];

// A lesson's contents, made from its headings each time that they are opened.
export function listSections() {
  on("click", ".where summary", ({ parentElement: contents }) => {
    const buttons = sections().map((heading) => {
      const button = Object.assign(document.createElement("button"), {
        textContent: heading.innerText,
      });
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
  on(
    "click",
    "*",
    (part) => part.closest(".where") || document.querySelector(".where")?.removeAttribute("open"),
  );
}
