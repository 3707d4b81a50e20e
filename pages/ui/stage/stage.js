// The stage's state and controls.

import { Painter } from "./painter.js";
import { followPicks } from "./picking.js";
import { axes, drawBoundary, drawCurves, drawPoints, drawRing, valueAt } from "./plots.js";
import { followPointer } from "./pointing.js";
import { showProbe, termsOf } from "./probe.js";
import { paintSurface, surfaceOf, unpack } from "./surface.js";

const PLAY_SECONDS = 5;

class Stage {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.scrubber = this.find(".scrubber");
    this.alone = this.find(".alone input");
    this.scrubber.oninput = () => this.pause(+this.scrubber.value);
    this.scrubber.onchange = () => this.writeAddress();
    this.alone.onchange = () => {
      this.draw();
      this.writeAddress();
    };
    this.find(".play").onclick = () => (this.playing ? this.finishPlay() : this.play());
    this.find(".numbers").ontoggle = () => this.listNumbers();
    this.painter = new Painter(this);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(root);
    this.followView = () => this.data.inLink && this.readAddress();
    addEventListener("view-started", this.followView);
  }

  load(data, tell) {
    const model = JSON.stringify(data.panels.map((panel) => panel.values ?? panel.grid));
    const isNewView = data.view !== this.data?.view;
    const isNewModel = model !== this.model;
    Object.assign(this, { data, model, tell });
    const xy = unpack(data.points);
    this.points = Array.from(unpack(data.labels, Uint8Array), (label, at) => {
      const isTrain = at < data.trainRows;
      const row = isTrain ? at : at - data.trainRows;
      return { x: xy[2 * at], y: xy[2 * at + 1], label, row, split: isTrain ? "train" : "test" };
    });
    this.pickable = this.points.filter((point) => point.split === data.picking?.split);
    this.curves = data.curves.map((curve) => ({ ...curve, values: unpack(curve.values) }));
    if (isNewView) this.probed = this.painter.sent = undefined;
    if (data.painting) this.painter.load(data.painting);
    this.buildPanels();
    this.label();
    this.listNumbers();
    if (isNewView && data.inLink) this.readAddress();
    else if (isNewModel) this.finishPlay(data.rounds);
    else this.draw();
  }

  // The painter, while a tool that draws is chosen.
  get brush() {
    return this.data.painting && this.painter.tool !== "probe" ? this.painter : null;
  }

  buildPanels() {
    const { panels, cells, picking, painting, words } = this.data;
    const holder = this.find(".panels");
    // Canvases are kept from one load to the next, so that nothing blinks and focus stays.
    while (holder.children.length > panels.length) holder.lastElementChild.remove();
    while (holder.children.length < panels.length)
      holder.append(this.find("template").content.cloneNode(true));
    this.panels = panels.map((panel, at) => {
      const figure = holder.children[at];
      const canvas = figure.querySelector(".points");
      const built = {
        canvas,
        surface: figure.querySelector(".surface"),
        probe: figure.querySelector(".probe"),
        termsAt: (panel.boxes || panel.members.length > 0) && termsOf(panel, cells),
        scoresAt: surfaceOf(panel, cells),
        radii: panel.radii && unpack(panel.radii, Uint8Array),
        readouts: panel.readouts.map(([label, values]) => [label, unpack(values)]),
      };
      const curve = this.curves.find(({ label }) => label === panel.title);
      const caption = figure.querySelector("figcaption");
      if (curve)
        caption.replaceChildren(...legendItem(lineMark(curve), curve.label, 22).childNodes);
      else caption.textContent = panel.title;
      built.showError = (round) => {
        if (curve)
          caption.lastChild.textContent = `${words.wrong ?? ""} ${percentAt(curve.values, round)}`;
      };
      const keys = picking
        ? words.keys
        : painting
          ? words.paint_keys
          : built.termsAt
            ? words.probe_keys
            : "";
      canvas.role = keys ? "application" : "img";
      canvas.ariaLabel = `${panel.title} ${words.picture} ${keys}`.trim();
      canvas.tabIndex = keys ? 0 : -1;
      canvas.classList.toggle("pointed", Boolean(keys));
      (picking ? followPicks : followPointer)(this, canvas, () => this.panels[at].plot);
      canvas.onblur = () => this.draw();
      return built;
    });
  }

  label() {
    const { words, rounds, classes, colors, picking, panels } = this.data;
    this.root.classList.toggle("several", panels.length > 1);
    this.root.classList.toggle("three", panels.length === 3);
    this.find(".tools").hidden = !this.data.painting;
    // A model that has rounds keeps its controls even at one round, so that the page stays still.
    this.find(".controls").hidden = panels.every((panel) => panel.grid) && !this.data.painting;
    for (const control of this.root.querySelectorAll(".controls :is(button, input)"))
      control.disabled = rounds < 2;
    this.find(".errors").hidden = rounds < 2 || !this.curves.length;
    this.find(".errors canvas").ariaLabel = words.curves;
    this.find(".alone span").textContent = words.alone;
    Object.assign(this.scrubber, { max: rounds, ariaLabel: words.round });
    const circle = (paint, radius = 4) => `<circle cx="7" cy="6" r="${radius}" ${paint}/>`;
    const hollow = 'fill="none" stroke="currentColor"';
    this.find(".point-legend").replaceChildren(
      legendItem(circle(`fill="${colors[0]}"`), classes[0]),
      legendItem(`<path d="M7 1l5.5 9.5h-11z" fill="${colors[1]}"/>`, classes[1]),
      legendItem(circle('fill="currentColor"'), words.train),
      legendItem(circle(hollow), words.test),
      ...(picking
        ? [legendItem(circle(`${hollow} stroke-width="2"`, 5) + circle("", 1.5), picking.label)]
        : []),
    );
    this.find(".curve-legend").replaceChildren(
      ...this.curves.map((curve) => legendItem(lineMark(curve), curve.label, 22)),
      ...this.panels.flatMap((panel) => panel.readouts.map(([label]) => legendItem("", label, 0))),
    );
  }

  // The pictures' data as tables, made only while the learner has them open.
  listNumbers() {
    const { words, axes, classes, rounds } = this.data;
    const holder = this.find(".numbers div");
    this.find(".numbers summary").textContent = holder.ariaLabel = words.numbers;
    if (!this.find(".numbers").open) return holder.replaceChildren();
    const points = this.points.map((p) => [
      p.x.toPrecision(4),
      p.y.toPrecision(4),
      classes[p.label],
      words[p.split],
    ]);
    const errors = Array.from({ length: rounds }, (_, at) => [
      at + 1,
      ...this.curves.map(({ values }) => valueAt(values, at + 1)?.toFixed(4)),
    ]);
    holder.replaceChildren(table([...axes, words.class, words.split], points));
    if (this.curves.length)
      holder.append(table([words.round, ...this.curves.map((c) => c.label)], errors));
  }

  drawSoon() {
    this.waiting ??= requestAnimationFrame(() => {
      this.waiting = null;
      this.draw();
    });
  }

  draw() {
    const { data, round } = this;
    const { words, cells, colors, rounds } = data;
    const style = getComputedStyle(this.root);
    const ink = {
      text: style.color,
      font: style.fontFamily,
      paper: style.getPropertyValue("--st-background-color"),
    };
    this.root.classList.toggle("painting", Boolean(this.brush));
    const points = data.painting ? this.painter.points : this.points;
    for (const panel of this.panels) {
      const scores = panel.scoresAt(round, this.alone.checked && rounds > 1);
      panel.showError(round);
      paintSurface(panel.surface, scores, cells, colors);
      panel.plot = axes(panel.canvas, data.low, data.high, data.axes, ink);
      drawBoundary(panel.plot, scores, cells, ink);
      const offset =
        panel.radii && Math.min(round * data.trainRows, panel.radii.length) - data.trainRows;
      const radiusOf = ({ split, row }) =>
        !panel.radii ? 1 : split === "train" ? Math.max(panel.radii[offset + row] / 16, 0.3) : 0.6;
      drawPoints(panel.plot, points, radiusOf, colors, ink, data.picking?.split === "test");
      for (const point of (data.picking?.picked ?? []).map((row) => this.pickable[row])) {
        // Again, on top and larger: in a crowd, a neighbour could pass for the picked point.
        drawPoints(panel.plot, [point], () => Math.max(radiusOf(point), 1.4), colors, ink);
        drawRing(panel.plot, point, 5 + 4.5 * radiusOf(point), ink);
      }
      if (this.pickable[this.cursor] && panel.canvas.matches(":focus-visible")) {
        drawRing(panel.plot, this.pickable[this.cursor], 13, ink, [3, 3]);
      }
      if (this.brush && this.spot && panel.canvas.matches(":focus-visible"))
        drawRing(panel.plot, this.spot, 13, ink, [3, 3]);
      panel.probe.hidden = !this.probed || !panel.termsAt;
      if (!panel.probe.hidden) {
        const shares = [this.probed.x, this.probed.y].map(
          (at, axis) => (at - data.low[axis]) / (data.high[axis] - data.low[axis]),
        );
        drawRing(panel.plot, this.probed, 7, ink);
        showProbe(panel.probe, panel.termsAt(shares, round), data);
      }
    }
    if (!this.find(".errors").hidden) {
      const drawn = data.fromStart ? round : rounds;
      drawCurves(
        this.find(".errors canvas"),
        this.curves,
        rounds,
        round,
        drawn,
        [words.round, words.error],
        ink,
      );
    }
    const figures = [
      ...this.curves.map(({ values }) => percentAt(values, round)),
      ...this.panels.flatMap((panel) =>
        panel.readouts.map(([, values]) => valueAt(values, round)?.toFixed(3)),
      ),
    ];
    this.root
      .querySelectorAll(".curve-legend b")
      .forEach((cell, at) => (cell.textContent = figures[at]));
    this.scrubber.value = this.root.dataset.round = round;
    this.find(".count").textContent = `${words.round} ${round} / ${rounds}`;
    this.find(".play").textContent = this.playing ? words.pause : words.play;
  }

  play() {
    const { rounds } = this.data;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const from = this.round < rounds ? this.round : 1;
    const began = performance.now();
    const roundsASecond = Math.max(rounds / PLAY_SECONDS, 2);
    const step = (now) => {
      const seconds = Math.max(now - began, 0) / 1000; // reduced motion gets one still a second
      const round = from + Math.floor(roundsASecond * (calm ? Math.floor(seconds) : seconds));
      if (round >= rounds) return this.finishPlay(rounds);
      this.playing = requestAnimationFrame(step);
      if (round !== this.round || now === began) {
        this.round = round;
        this.draw();
      }
    };
    step(began);
  }

  pause(round) {
    cancelAnimationFrame(this.playing);
    Object.assign(this, { playing: null, round });
    this.draw();
  }

  finishPlay(round = this.round) {
    this.pause(round);
    this.writeAddress();
  }

  readAddress() {
    const given = new URLSearchParams(location.search);
    const { rounds } = this.data;
    this.alone.checked = given.get("alone") === "1";
    const round = parseInt(given.get("round"));
    this.pause(round >= 1 ? Math.min(round, rounds) : this.openingRound);
  }

  get openingRound() {
    return this.data.fromStart ? 1 : this.data.rounds;
  }

  writeAddress() {
    if (!this.data.inLink) return;
    const detail = {
      round: this.round !== this.openingRound && this.round,
      alone: +this.alone.checked,
    };
    dispatchEvent(new CustomEvent("view-moved", { detail }));
  }

  close() {
    cancelAnimationFrame(this.playing);
    this.resizing.disconnect();
    removeEventListener("view-started", this.followView);
    delete this.root.stage;
  }
}

const percentAt = (values, round) => `${(100 * valueAt(values, round)).toFixed(1)}%`;
const lineMark = ({ color, dash }) =>
  `<path d="M0 6h22" stroke="${color}" stroke-width="2" stroke-dasharray="${dash}"/>`;

function table(names, rows) {
  const made = document.createElement("table");
  made
    .insertRow()
    .append(
      ...names.map((name) => Object.assign(document.createElement("th"), { textContent: name })),
    );
  for (const cells of rows) {
    const row = made.insertRow();
    for (const cell of cells) row.insertCell().textContent = cell;
  }
  return made;
}

// The mark is our own SVG. The label may be a learner's column name, so it goes in as text.
function legendItem(mark, label, width = 14) {
  const item = document.createElement("li");
  item.innerHTML = `<svg width="${width}" height="12" aria-hidden="true" fill="currentColor">${mark}</svg>`;
  item.append(label, document.createElement("b"));
  return item;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".stage");
  const stage = (root.stage ??= new Stage(root));
  stage.load(data, setTriggerValue);
  return () => stage.close();
}
