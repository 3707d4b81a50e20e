// Drawing the data. A point is a code: a cell of the grid and a class, as in data/drawn.py.

import { clamp, least } from "./numbers.js";

const SPACING = 11;
const SPRAY = 9;
const REACH = 16; // pixels

export class Painter {
  constructor(stage) {
    Object.assign(this, { stage, tool: "0", codes: [], earlier: [] });
    for (const button of stage.root.querySelectorAll(".tools button")) {
      button.onclick = () => this.press(button.value);
    }
  }

  // While a stroke is on its way, the server's answers to earlier ones must not undo it.
  load({ text }) {
    if (text === this.sent) this.sent = undefined;
    if (this.sent === undefined && !this.last && text !== this.text) {
      if (this.served !== undefined) this.earlier.push(this.codes);
      this.codes = (text.match(/.../g) ?? []).map((code) => parseInt(code, 36));
    }
    this.served = text;
    this.label();
  }

  get text() {
    return this.codes.map((code) => code.toString(36).padStart(3, "0")).join("");
  }

  // The server's points, which know their split and their noise, unless ours are newer.
  get points() {
    if (this.text === this.served) return this.stage.points;
    const known = new Map(this.stage.points.map((point) => [this.codeOf(point, 0), point.split]));
    return this.codes.map((code) => ({
      ...this.pointOf(code),
      split: known.get(code - (code % 2)) ?? "train",
    }));
  }

  codeOf({ x, y }, label) {
    const {
      low,
      high,
      painting: { grid },
    } = this.stage.data;
    const cell = (value, at) =>
      clamp(Math.floor((grid * (value - low[at])) / (high[at] - low[at])), 0, grid - 1);
    return 2 * (grid * cell(y, 1) + cell(x, 0)) + label;
  }

  pointOf(code) {
    const {
      low,
      high,
      painting: { grid },
    } = this.stage.data;
    const cell = code >> 1;
    const place = (index, at) => low[at] + ((index + 0.5) / grid) * (high[at] - low[at]);
    return { x: place(cell % grid, 0), y: place(Math.floor(cell / grid), 1), label: code % 2 };
  }

  press(name) {
    if (name === "undo") this.codes = this.earlier.pop() ?? this.codes;
    else if (name === "clear") {
      this.earlier.push(this.codes);
      this.codes = [];
    } else this.tool = name;
    this.send();
  }

  // `spot` is in pixels, on this plot.
  begin(plot, spot) {
    this.before = this.codes;
    this.held = least([...this.codes.keys()], (at) => this.distance(plot, this.codes[at], spot));
    if (this.distance(plot, this.codes[this.held], spot) > 2 * REACH) this.held = undefined;
    this.go(plot, spot);
  }

  go(plot, spot) {
    const { last, tool } = this;
    if (tool === "move" && last && this.held !== undefined) {
      this.codes = this.codes.with(
        this.held,
        this.codeOf(plot.valueAt(spot), this.codes[this.held] % 2),
      );
    } else if (tool === "erase") {
      this.codes = this.codes.filter((code) => this.distance(plot, code, spot) > REACH);
    } else if (tool === "0" || tool === "1") {
      if (last && Math.hypot(spot[0] - last[0], spot[1] - last[1]) < SPACING) return;
      // A tap is exact. A stroke scatters a little, as data do.
      const sprayed = spot.map((pixel) => pixel + (last ? SPRAY * (2 * Math.random() - 1) : 0));
      const code = this.codeOf(plot.valueAt(sprayed), +tool);
      const hasRoom = this.codes.length < this.stage.data.painting.most;
      if (hasRoom && !this.codes.includes(code)) this.codes = [...this.codes, code];
    }
    this.last = spot;
    this.label();
  }

  end() {
    this.last = null;
    if (String(this.codes) !== String(this.before)) this.earlier.push(this.before);
    this.send();
  }

  distance({ x, y }, code, [across, down]) {
    const point = this.pointOf(code);
    return Math.hypot(x(point.x) - across, y(point.y) - down);
  }

  send() {
    if (this.text !== (this.sent ?? this.served))
      this.stage.tell("points", (this.sent = this.text));
    this.label();
    this.stage.draw();
  }

  label() {
    const {
      words,
      classes,
      colors,
      painting: { most },
    } = this.stage.data;
    const count = this.codes.length;
    for (const button of this.stage.root.querySelectorAll(".tools button")) {
      const { value } = button;
      button.textContent = words[value] ?? `${"●▲"[value]} ${classes[value]}`;
      button.style.setProperty("--tool", colors[value] ?? "var(--st-primary-color)");
      if (value !== "undo" && value !== "clear") button.ariaPressed = value === this.tool;
    }
    this.stage.find("[value=undo]").ariaDisabled = !this.earlier.length;
    this.stage.find(".tools span").textContent =
      `${count} / ${most} ${count < most ? "" : words.full}`;
  }
}
