// Asks the browser to keep the record, and offers the file where the browser may erase it anyway.

import { announce } from "./banner.js";
import { record } from "./record.js";

// Safari, and every browser on an iPhone, erases a site's storage after seven days without a visit.
const FORGETS = navigator.vendor.startsWith("Apple");
let hasAnswered = false;

// `keys` are those of the facts that have just been added.
export function protectProgress(keys) {
  const isFirstAnswer = !hasAnswered && keys.some((key) => key.startsWith("try."));
  hasAnswered ||= isFirstAnswer;
  if (isFirstAnswer) navigator.storage?.persist?.().catch(() => {}); // a refusal changes nothing
  const hasFinished = keys.some((key) => key.startsWith("finished."));
  if (FORGETS && !record.trouble && (isFirstAnswer || hasFinished)) announce("may_be_erased");
}
