// Keeps the keyboard's focus inside a problem, from one step to the next.

import { MARKUP, on } from "./markup.js";
import { noteMove, pause, runEnded } from "./runs.js";

// A step that is answered may take the focused field or button with it.
export function keepFocusInProblems() {
  on("keydown", MARKUP.problem, refocus);

  async function refocus(card, { key, target }) {
    if (key !== "Enter" && key !== " ") return;
    noteMove();
    await runEnded();
    while (card.querySelector(MARKUP.loading)) await pause(50);
    const now = document.activeElement;
    const hasSubmitted = now === target && now.matches(MARKUP.submit);
    if (now === document.body || hasSubmitted) card.querySelector("input, button")?.focus();
  }
}
