// Play, for each kind of picture with rounds: a slider in a chart, curves, or one of Streamlit's sliders.

import { frame } from "./banner.js";
import { MARKUP, on } from "./markup.js";
import { lastMoveAt, runEnded } from "./runs.js";

const PLAY_SECONDS = 5;
const SLOWEST_STEP = 700;
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const labelPlay = (button, isPlaying) =>
  (button.textContent = frame.data.words[isPlaying ? "pause" : "play"]);

// Nothing, if there is one already.
function playButton(holder) {
  if (holder.querySelector(".play-chart")) return null;
  const button = Object.assign(document.createElement("button"), { className: "play-chart" });
  labelPlay(button, false);
  return holder.appendChild(button);
}

function playSlider(slider) {
  const button = playButton(slider.parentElement);
  if (!button) return;
  let timer;
  const set = (value, type) => {
    slider.value = value;
    slider.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const stop = () => {
    clearInterval(timer);
    timer = null;
    labelPlay(button, false);
    if (slider.isConnected) set(slider.value, "change");
  };

  button.onclick = (event) => {
    event.preventDefault(); // it stands inside the slider's label
    if (timer) return stop();
    const min = +slider.min;
    const max = +slider.max;
    const from = +slider.value < max ? +slider.value : min;
    const stepTime = Math.min((1000 * PLAY_SECONDS) / (max - min), SLOWEST_STEP);
    const began = performance.now();
    set(from, "input");
    timer = setInterval(
      () => {
        set(Math.min(from + Math.floor((performance.now() - began) / stepTime), max), "input");
        if (+slider.value >= max || !slider.isConnected) stop();
      },
      isCalm() ? 1000 : Math.max(stepTime, 30),
    );
    labelPlay(button, true);
  };
  slider.addEventListener("pointerdown", () => timer && stop());
}

// The curves are drawn again from left to right. Any other move shows them whole.
function playCurves(curves) {
  const chart = curves.closest(MARKUP.chart);
  const button = playButton(chart);
  if (!button) return;
  let growing = [];
  button.onclick = async () => {
    const isPlaying = growing[0]?.playState === "running";
    labelPlay(button, !isPlaying);
    if (growing.length) return growing.forEach((one) => (isPlaying ? one.pause() : one.play()));
    const frames = { clipPath: ["inset(0 100% 0 0)", "inset(0)"] };
    const timing = {
      id: "curves",
      duration: 1000 * PLAY_SECONDS,
      easing: isCalm() ? `steps(${PLAY_SECONDS})` : "linear",
    };
    growing = [...chart.querySelectorAll(MARKUP.curves)].map((group) =>
      group.animate(frames, timing),
    );
    await Promise.allSettled(growing.map((one) => one.finished));
    growing = [];
    labelPlay(button, false);
  };
}

function finishCurves(control) {
  if (!control.matches(".play-chart"))
    document.getAnimations().forEach((one) => one.id === "curves" && one.finish());
}

// Each step is a move of the slider beside the button, and waits for the server's picture.
async function playOnServer(button) {
  const slider = button.closest(MARKUP.playable).querySelector("input");
  const press = (key) => {
    for (const type of ["keydown", "keyup"])
      slider.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
  };
  const turn = (button.turn = button.turn ? null : {});
  labelPlay(button, turn);
  for (let key = slider.value === slider.max ? "Home" : "ArrowRight"; turn; key = "ArrowRight") {
    press(key);
    const pressedAt = lastMoveAt();
    await runEnded();
    if (button.turn !== turn) return;
    // Any other move by the learner ends it too.
    if (slider.value === slider.max || !slider.isConnected || lastMoveAt() !== pressedAt) break;
  }
  labelPlay(button, (button.turn = null));
}

export function offerPlay() {
  document.querySelectorAll(MARKUP.chartSlider).forEach(playSlider);
  document.querySelectorAll(MARKUP.curves).forEach(playCurves);
}

export function servePlay() {
  on("animationstart", `${MARKUP.chartSlider}, ${MARKUP.curves}`, offerPlay); // frame.css makes a new one say so
  for (const type of ["pointerdown", "keydown"]) on(type, MARKUP.control, finishCurves);
  on("click", `${MARKUP.playable} .play-chart`, playOnServer);
}
