// The progress record, in the browser's storage or in a file. docs/progress.md gives the format.

export const FORMAT = "ensemble-lab-progress";
const VERSION = 1;
export const MOST_BYTES = 2_000_000;
const LATEST_TIME = 1e14;

// Its message names the words that explain it.
export class Refusal extends Error {}

const isOversized = (text) => new TextEncoder().encode(text).length > MOST_BYTES;

export function parseRecord(text) {
  if (isOversized(text)) throw new Refusal("oversized");
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Refusal("damaged");
  }
  if (record?.format === FORMAT && record.version > VERSION) throw new Refusal("newer");
  const isOurs = record?.format === FORMAT && record.version === VERSION;
  const isMap = isOurs && record.facts && Object.getPrototypeOf(record.facts) === Object.prototype;
  if (!isMap || !Object.entries(record.facts).every(isFact)) throw new Refusal("damaged");
  return record.facts;
}

function isFact([key, fact]) {
  if (!/^[a-z][\w.]*$/.test(key) || !Array.isArray(fact) || fact.length !== 2) return false;
  const [time, value] = fact;
  return Number.isInteger(time) && time >= 0 && time < LATEST_TIME && typeof value === "string";
}

export const recordText = (facts) => JSON.stringify({ format: FORMAT, version: VERSION, facts });

// The same in either order, so that tabs and devices agree whichever comes first.
function merged(facts, others) {
  const all = new Map(Object.entries(facts));
  for (const [key, [time, value]] of Object.entries(others)) {
    const [oldTime, oldValue] = all.get(key) ?? [-1];
    if (time > oldTime || (time === oldTime && value > oldValue)) all.set(key, [time, value]);
  }
  return Object.fromEntries(all);
}

// Storage is read anew for each change, since another tab may have written meanwhile.
// What cannot be stored is held for the visit, and what cannot be read is never overwritten.
export const record = {
  held: {},
  trouble: null,

  add(facts) {
    let all = (this.held = merged(this.held, facts));
    try {
      const before = localStorage.getItem(FORMAT);
      all = merged(before === null ? {} : parseRecord(before), all);
      const after = recordText(all);
      if (isOversized(after)) throw new Refusal("full");
      if (after !== (before ?? recordText({}))) localStorage.setItem(FORMAT, after);
      this.held = {};
      this.trouble = null;
    } catch (error) {
      const isFull = error.name === "QuotaExceededError";
      this.trouble = error instanceof Refusal ? error.message : isFull ? "full" : "blocked";
    }
    return all;
  },

  facts() {
    return this.add({});
  },

  // Later than the fact that it replaces, even if the clock has been set back.
  note(key, value) {
    const [time, old] = this.facts()[key] ?? [-1, ""];
    if (value !== old) this.add({ [key]: [Math.max(Date.now(), time + 1), value] });
  },

  erase() {
    this.held = {};
    if (this.trouble !== "blocked") localStorage.removeItem(FORMAT);
  },
};
