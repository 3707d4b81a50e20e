// Whether the server is still answering the learner's last move, and waiting until it has.

import { find, MARKUP, on } from "./markup.js";

// A run shows only once the server has answered, so a move that was just made counts as one.
const ANSWER_TIME = 600;
let movedAt = -Infinity;

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const lastMoveAt = () => movedAt;
const isSliding = () => "sliding" in document.documentElement.dataset; // sliders.js says so
export const isBusy = () =>
  !find("idle") || isSliding() || performance.now() - movedAt < ANSWER_TIME;

export function noteMove() {
  movedAt = performance.now();
}

export function watchMoves() {
  for (const type of ["pointerup", "keyup"]) {
    on(type, MARKUP.control, (control) => {
      if (!control.closest(`${MARKUP.download}, .play-chart`)) noteMove();
    });
  }
}

export async function runEnded() {
  while (isBusy()) await pause(50);
}
