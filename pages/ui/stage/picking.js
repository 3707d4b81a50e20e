// Picking one of the points for the page, by click or by keyboard. The probe goes with it.

import { least } from "./numbers.js";
import { ARROWS } from "./pointing.js";

export function followPicks(stage, canvas, plotOf) {
  canvas.onclick = ({ offsetX, offsetY }) => {
    const { x, y } = plotOf();
    const distance = (point) => Math.hypot(x(point.x) - offsetX, y(point.y) - offsetY);
    const point = least(stage.pickable, distance);
    const isHit = point && distance(point) < 30;
    if (isHit) stage.tell("pick", (stage.cursor = point.row));
    stage.probed = isHit ? point : plotOf().valueAt([offsetX, offsetY]);
    stage.drawSoon();
  };

  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    const { low, high, axes, classes, picking } = stage.data;
    if (!stage.pickable.length || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const from = stage.pickable[stage.cursor];
    if (!arrow) return from && stage.tell("pick", from.row);
    // The nearest point that lies ahead, with steps to the side counting double.
    const cost = (point) => {
      const dx = (point.x - from.x) / (high[0] - low[0]);
      const dy = (point.y - from.y) / (high[1] - low[1]);
      const ahead = dx * arrow[0] + dy * arrow[1];
      return ahead > 0 ? ahead + 2 * Math.abs(dx * arrow[1] - dy * arrow[0]) : Infinity;
    };
    const to = from
      ? (least(stage.pickable, cost) ?? from)
      : stage.pickable[picking.picked[0] ?? 0];
    Object.assign(stage, { cursor: to.row, probed: to });
    stage.find(".spoken").textContent =
      `${axes[0]} ${to.x.toFixed(2)}, ${axes[1]} ${to.y.toFixed(2)}, ${classes[to.label]}`;
    stage.draw();
  };
}
