// Where a chart's plot lies, read from the two unseen marks at its corners.

// In pixels from `origin`. An axis runs from its low end to its high one, so y runs upwards.
export function measurePlot(container, corners, origin) {
  const marks = [...container.querySelectorAll(`svg.marks .${corners}_marks > path`)];
  const [low, high] = marks.map((mark) => mark.getScreenCTM());
  if (!low || !high) return null;
  const { x, y, width } = origin.getBoundingClientRect();
  return { x: [low.e - x, high.e - x], y: [low.f - y, high.f - y], room: width };
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rescale = (value, [from, to], [low, high]) =>
  low + ((value - from) / (to - from)) * (high - low);

// Vega draws later than we do, and again after new data or a new width.
export function watchPlot(container, onChange) {
  const observers = [new MutationObserver(onChange), new ResizeObserver(onChange)];
  observers[0].observe(container, {
    subtree: true,
    childList: true,
    attributeFilter: ["transform", "width"],
  });
  observers[1].observe(container);
  return () => observers.forEach((observer) => observer.disconnect());
}
