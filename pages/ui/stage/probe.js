// The sum f(x) = Σ α_k T_k(x) at one spot: written out, and as a bar for each member.

import { clamp } from "./numbers.js";
import { isClassOne, unpack } from "./surface.js";

const WRITTEN_TERMS = 4;

// Returns (shares of the window, round) => the start, and each member's α_k T_k(x) with any name.
export function termsOf(panel, cells) {
  const cellAt = (shares, side) =>
    shares.map((share) => clamp(Math.floor(share * side), 0, side - 1));
  if (panel.grid) {
    const members = panel.members.map(([name, values]) => [name, unpack(values)]);
    return (shares) => {
      const side = Math.sqrt(members[0][1].length);
      const [x, y] = cellAt(shares, side);
      return {
        start: panel.start,
        terms: members.map(([name, values]) => [name, values[y * side + x]]),
      };
    };
  }
  const boxes = unpack(panel.boxes, Uint8Array);
  const values = unpack(panel.values);
  return (shares, round) => {
    const [x, y] = cellAt(shares, cells);
    const last = Math.min(round, panel.ends.length - 1);
    const holds = (at) =>
      boxes[at] <= x && x < boxes[at + 2] && boxes[at + 1] <= y && y < boxes[at + 3];
    const terms = Array.from({ length: last }, (_, tree) => {
      let box = panel.ends[tree];
      while (box < panel.ends[tree + 1] - 1 && !holds(4 * box)) box++;
      return ["", values[box] / (panel.averaged ? last : 1)];
    });
    return { start: panel.start, terms };
  };
}

export function showProbe(holder, { start, terms }, { words, classes, colors }) {
  const total = terms.reduce((sum, [, value]) => sum + value, start);
  const signed = (value) => `${value <= -0.0005 ? "−" : "+"} ${Math.abs(value).toFixed(3)}`;
  const named = terms[0]?.[0] ? terms.filter(([, value]) => value) : terms;
  const rest = named.slice(WRITTEN_TERMS);
  const written = [
    ...(start ? [[words.start, start]] : []),
    ...named.slice(0, WRITTEN_TERMS),
    ...(rest.length
      ? [[words.others.replace("#", rest.length), rest.reduce((sum, [, value]) => sum + value, 0)]]
      : []),
  ].map(([name, value]) => signed(value) + (name && ` (${name})`));
  const answer = `${signed(total).replace(" ", "")} → ${classes[+isClassOne(total)]}`;
  holder.querySelector("p").textContent =
    `${words.sum} ≈ ${written.join(" ").replace(/^\+ /, "")} ≈ ${answer}`;
  holder.dataset.total = total;

  const tallest = Math.max(...terms.map(([, value]) => Math.abs(value)), 1e-9);
  const svg = holder.querySelector("svg");
  svg.setAttribute("viewBox", `0 -1 ${Math.max(terms.length, 12)} 2`);
  svg.querySelectorAll("path").forEach((path, label) => {
    const bar = ([, value], at) =>
      +(value > 0) === label ? `M${at} 0v${-value / tallest}h0.8V0z` : "";
    path.setAttribute("d", terms.map(bar).join(""));
    path.setAttribute("fill", colors[label]);
  });
  holder.querySelector("small").textContent = words.bars;
}
