// The handle and its readout. They follow the pointer here; the server hears once, on release.

import { listenForGestures } from "./gestures.js";
import { clamp, measurePlot, rescale, watchPlot } from "./plot.js";

const READOUT_GAP = 28; // above a ring, and so clear of a finger

function mountHandle(origin, container) {
  const [handle, readout] = origin.children;
  // `at` is the step that is shown, and `told` the one that the server has or is about to have.
  let data;
  let send;
  let plot;
  let at;
  let told;
  let heldAt;
  const isHeld = () => handle.hasAttribute("data-held");
  const pixelOf = (step) => rescale(data.steps[step], data.ends, plot[data.axis]);
  const isRing = () => plot.x[0] === plot.x[1];

  // A cut beyond the plot waits at its edge. A point may be pulled out, and the axis then grows.
  function shownPixel() {
    const edges = plot[data.axis];
    return isRing() ? pixelOf(at) : clamp(pixelOf(at), Math.min(...edges), Math.max(...edges));
  }

  function draw() {
    if (!plot) return;
    const pixel = shownPixel();
    const isAcross = data.axis === "x";
    const [left, right] = isAcross ? [pixel, pixel] : plot.x;
    const [bottom, top] = isAcross ? plot.y : [pixel, pixel];
    Object.assign(handle.style, {
      translate: `${left}px ${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
    });
    handle.classList.toggle("ring", isRing());
    handle.ariaValueNow = data.steps[at];
    handle.ariaValueText = `${data.stepLabels[at]}, ${data.label} ${data.figures[at]}`;

    const [step, label, figure] = readout.children;
    step.textContent = data.stepLabels[at];
    label.textContent = data.label;
    figure.textContent = data.figures[at];
    const { offsetWidth: width, offsetHeight: height } = readout;
    const x = clamp((left + right - width) / 2, 0, plot.room - width);
    const foot = isRing() ? pixel - READOUT_GAP : plot.y[1];
    readout.style.translate = `${x}px ${foot - height}px`;
  }

  function measure() {
    plot = measurePlot(container, data.corners, origin) ?? (isHeld() ? plot : null);
    handle.hidden = !plot;
    draw();
  }

  function moveTo(step) {
    if (step === at) return;
    at = step;
    draw();
  }

  listenForGestures(handle, {
    hold() {
      heldAt = shownPixel();
      handle.toggleAttribute("data-held", true);
    },
    pull(travel) {
      const gaps = data.steps.map((_, step) =>
        Math.abs(pixelOf(step) - heldAt - travel[data.axis]),
      );
      moveTo(gaps.indexOf(Math.min(...gaps)));
    },
    nudge: (by) => moveTo(clamp(at + by, 0, data.steps.length - 1)),
    release() {
      handle.removeAttribute("data-held");
      if (at === told) return;
      told = at;
      handle.toggleAttribute("data-sent", true);
      send(data.steps[at]);
    },
    cancel() {
      handle.removeAttribute("data-held");
      moveTo(told);
    },
  });

  return {
    stop: watchPlot(container, measure),
    update(newData, newSend) {
      data = newData;
      send = newSend;
      told = newData.at;
      at = isHeld() ? Math.min(at, data.steps.length - 1) : told;
      handle.removeAttribute("data-sent");
      Object.assign(handle, {
        ariaLabel: data.name,
        ariaOrientation: data.axis === "x" ? "horizontal" : "vertical",
        ariaValueMin: data.steps[0],
        ariaValueMax: data.steps.at(-1),
      });
      measure();
    },
  };
}

export default function ({ data, parentElement, setTriggerValue }) {
  const origin = parentElement.querySelector(".origin");
  origin.mounted ??= mountHandle(origin, parentElement.host.closest('[class*="st-key-drag-"]'));
  origin.mounted.update(data, (step) => setTriggerValue("step", step));
  return () => origin.isConnected || origin.mounted.stop();
}
