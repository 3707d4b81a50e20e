// A spot on a panel, by pointer or by keyboard: it paints, or it probes.

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const KEY_STEP = 1 / 40; // of the window

export function followPointer(stage, canvas, plotOf) {
  const spotOf = ({ offsetX, offsetY }) => [offsetX, offsetY];
  const point = (spot) => {
    stage.spot = plotOf().valueAt(spot);
    if (!stage.brush) stage.probed = stage.spot;
    stage.drawSoon();
  };
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    stage.brush?.begin(plotOf(), spotOf(event));
    if (stage.brush || event.pointerType === "mouse") point(spotOf(event)); // a finger may be scrolling
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    stage.brush?.go(plotOf(), spotOf(event));
    if (stage.brush || event.pointerType === "mouse") point(spotOf(event));
  };
  canvas.onlostpointercapture = () => stage.brush?.last && stage.brush.end();
  canvas.onclick = (event) => point(spotOf(event));

  // Enter uses the tool. To move a point, it picks the point up and then puts it down.
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    const { low, high } = stage.data;
    const { brush } = stage;
    const plot = plotOf();
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const from = stage.spot ?? { x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2 };
    const step = (at) => (arrow?.[at] ?? 0) * KEY_STEP * (high[at] - low[at]);
    const spot = [plot.x(from.x + step(0)), plot.y(from.y + step(1))];
    if (brush?.last) arrow ? brush.go(plot, spot) : brush.end();
    else if (brush && !arrow) {
      brush.begin(plot, spot);
      if (brush.tool !== "move") brush.end();
    }
    point(spot);
  };
}
