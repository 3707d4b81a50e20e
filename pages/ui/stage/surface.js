// From leaf rectangles, or a sampled grid, to the coloured surface.

export function unpack(text, Kind = Float32Array) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at); // from() is far slower
  return new Kind(bytes.buffer);
}

// Returns (round, alone) => a score from -1 to 1 for each cell, row by row from the bottom.
export function surfaceOf(panel, cells) {
  return panel.grid ? sampledSurface(unpack(panel.grid), cells) : summedSurface(panel, cells);
}

function summedSurface(panel, cells) {
  const boxes = unpack(panel.boxes, Uint8Array);
  const values = unpack(panel.values);
  const side = cells + 1;
  const corners = new Float64Array(side * side);
  const scores = new Float64Array(cells * cells);

  return (round, alone) => {
    const last = Math.min(round, panel.ends.length - 1); // boosting may have stopped early
    const first = alone ? Math.max(last - 1, 0) : 0;
    // Mark each box's four corners, and let running sums fill them all in one pass.
    corners.fill(0);
    let largest = 0;
    for (let box = panel.ends[first]; box < panel.ends[last]; box++) {
      const at = 4 * box;
      const value = values[box];
      const left = boxes[at];
      const bottom = boxes[at + 1] * side;
      const right = boxes[at + 2];
      const top = boxes[at + 3] * side;
      corners[bottom + left] += value;
      corners[bottom + right] -= value;
      corners[top + left] -= value;
      corners[top + right] += value;
      largest = Math.max(largest, Math.abs(value));
    }
    const start = alone ? 0 : panel.start;
    const scale = 1 / (alone ? largest || 1 : panel.averaged ? last : 1);
    const squash = alone ? 0 : panel.logOdds / 2;
    const below = new Float64Array(cells);
    let previous;
    let squashed;
    for (let y = 0; y < cells; y++) {
      for (let x = 0, run = 0; x < cells; x++) {
        run += corners[y * side + x];
        below[x] += run;
        const score = start + scale * below[x];
        // Most cells equal their neighbour, and tanh is the dearest step.
        if (score !== previous) squashed = squash ? Math.tanh(squash * score) : score;
        previous = score;
        scores[y * cells + x] = squashed;
      }
    }
    return scores;
  };
}

function sampledSurface(grid, cells) {
  const side = Math.sqrt(grid.length);
  const place = (cell) => {
    const at = Math.min(Math.max(((cell + 0.5) * side) / cells - 0.5, 0), side - 1);
    const before = Math.min(Math.floor(at), side - 2);
    return [before, at - before];
  };
  const between = (at, share) => grid[at] * (1 - share) + grid[at + 1] * share;
  const scores = new Float64Array(cells * cells).map((_, cell) => {
    const [x, across] = place(cell % cells);
    const [y, up] = place(Math.floor(cell / cells));
    return between(y * side + x, across) * (1 - up) + between((y + 1) * side + x, across) * up;
  });
  return () => scores;
}

// A tied vote goes to class 0, as in the libraries. The margin absorbs the sums' rounding.
export const isClassOne = (score) => score > 1e-9;

export function paintSurface(canvas, scores, cells, colors) {
  if (canvas.width !== cells) canvas.width = canvas.height = cells;
  const context = canvas.getContext("2d");
  const image = context.createImageData(cells, cells);
  const channels = colors.map((hex) => [1, 3, 5].map((at) => parseInt(hex.substr(at, 2), 16)));
  for (let y = 0, at = 0; y < cells; y++) {
    for (let x = 0; x < cells; x++, at += 4) {
      const score = scores[(cells - 1 - y) * cells + x];
      const color = channels[isClassOne(score) ? 1 : 0];
      image.data[at] = color[0];
      image.data[at + 1] = color[1];
      image.data[at + 2] = color[2];
      image.data[at + 3] = 18 + 72 * Math.min(Math.abs(score), 1);
    }
  }
  context.putImageData(image, 0, 0);
}
