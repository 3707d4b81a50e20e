// Two small helpers that the stage's other scripts share.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function least(items, cost) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    if (cost(item) < lowest) [best, lowest] = [item, cost(item)];
  }
  return best;
}
