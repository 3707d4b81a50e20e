// The five sliders. While one is dragged, its newest value goes to the server whenever the last
// has been answered, so the picture follows the thumb. pages/ui/sliders.py is the other half.

import { find } from "./markup.js";

const RETRY_TIME = 1500; // a move is lost if the server has restarted, or if another displaced it
const ROW = '<label></label><span class="value"></span><input type="range" min="0"><p></p>';
const shortly = () => new Promise((resume) => setTimeout(resume, 8));

class Sliders {
  constructor(root) {
    this.root = root;
    this.unanswered = {}; // the newest value of each slider that the server has yet to show
  }

  load(data, send) {
    if (data.place !== this.data?.place) this.unanswered = {};
    Object.assign(this, { data, send });
    data.sliders.forEach((slider, at) => {
      const row = this.root.children[at] ?? this.addRow(at);
      const [label, , input, note] = row.children;
      row.dataset.slider = slider.name;
      row.toggleAttribute("data-live", slider.values.length > 0);
      label.textContent = slider.label;
      label.htmlFor = `slider-${slider.name}`;
      note.id = `note-${slider.name}`;
      if (note.innerHTML !== slider.note) note.innerHTML = slider.note; // escaped by the server
      input.setAttribute("aria-describedby", note.id);
      Object.assign(input, {
        id: label.htmlFor,
        ariaLabel: slider.label,
        max: Math.max(slider.values.length - 1, 0),
        disabled: !slider.values.length,
      });
      if (!(slider.name in this.unanswered)) input.value = slider.at;
      this.showValue(at);
    });
  }

  addRow(at) {
    const row = this.root.appendChild(document.createElement("div"));
    row.innerHTML = ROW;
    const input = row.querySelector("input");
    input.oninput = () => {
      const { name, values } = this.data.sliders[at];
      this.unanswered[name] = values[input.value];
      this.showValue(at);
      this.deliver();
    };
    // Letting go must not wait for a slow fit of a value that was only passed on the way.
    input.onpointerup = input.onkeyup = () => (this.isLetGo = true);
    return row;
  }

  showValue(at) {
    const [, value, input] = this.root.children[at].children;
    value.textContent = input.ariaValueText = this.data.sliders[at].shown[input.value] ?? "";
    input.style.setProperty("--share", `${(100 * input.value) / (+input.max || 1)}%`);
  }

  async deliver() {
    const { dataset } = document.documentElement;
    if (this.isDelivering) return;
    this.isDelivering = dataset.sliding = true;
    while (this.root.isConnected && Object.keys(this.unanswered).length) {
      while (!find("connected")) await shortly();
      const move = { id: Math.random(), place: this.data.place, values: { ...this.unanswered } };
      this.isLetGo = false;
      this.send("move", move);
      if (!(await this.answerTo(move))) continue;
      for (const [name, value] of Object.entries(move.values)) {
        if (this.unanswered[name] === value) delete this.unanswered[name];
      }
    }
    this.load(this.data, this.send);
    this.isDelivering = false;
    delete dataset.sliding;
  }

  // True once the run that took this move has ended. False if another must be sent instead.
  async answerTo(move) {
    const sentAt = performance.now();
    const isOutdated = () => JSON.stringify(this.unanswered) !== JSON.stringify(move.values);
    while (this.root.isConnected && move.place === this.data.place) {
      await shortly();
      if (find("idle") && this.data.answered === move.id) return true;
      if (find("idle") && performance.now() - sentAt > RETRY_TIME) return false;
      if (this.isLetGo && isOutdated()) return false;
    }
    return false;
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".five-sliders");
  root ??= parentElement.appendChild(document.createElement("div"));
  root.className = "five-sliders";
  root.sliders ??= new Sliders(root);
  root.sliders.load(data, setTriggerValue);
}
