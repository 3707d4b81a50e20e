// Shows a picture's markup. A part that has `data-key` glides from where it was, or from the part
// that its `data-from` names. Any other new part fades in.

const TIMING = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

function placesIn(root) {
  const parts = [...root.querySelectorAll("[data-key]")];
  return new Map(parts.map((part) => [part.dataset.key, part.getBoundingClientRect()]));
}

function animate(root, before) {
  for (const part of root.querySelectorAll("[data-key]")) {
    const from = before.get(part.dataset.key) ?? before.get(part.dataset.from);
    const to = part.getBoundingClientRect();
    if (!from) {
      part.animate([{ opacity: 0, scale: 0.8 }, {}], TIMING);
    } else if (from.x !== to.x || from.y !== to.y) {
      part.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, TIMING);
    }
  }
}

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".picture");
  root.ariaLabel = data.label;
  if (root.markup === data.markup) return;
  const before = placesIn(root);
  const isFirst = root.markup === undefined;
  root.innerHTML = root.markup = data.markup;
  if (!isFirst && !matchMedia("(prefers-reduced-motion: reduce)").matches) animate(root, before);
}
