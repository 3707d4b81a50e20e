// Copying the link or a piece of code, downloading and printing. Each waits for a run that is under
// way, so that it holds the settings on screen and not the ones before.

import { sharedAddress, writeView } from "./address.js";
import { MARKUP, on } from "./markup.js";
import { isBusy, runEnded } from "./runs.js";

// Safari lends the clipboard only during the click itself, so it is given a promise of the text.
async function copy(textToCome, label) {
  const text = Promise.resolve(textToCome);
  try {
    const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    prompt(label, await text); // browsers keep the clipboard from plain http sites
  }
}

// A run may replace the button meanwhile, so `findButton` looks for it each time.
async function copyAndTick(findButton, text) {
  const isCopied = await copy(text, findButton().textContent);
  findButton()?.toggleAttribute("data-done", Boolean(isCopied));
  setTimeout(() => findButton()?.removeAttribute("data-done"), 2500);
}

export async function copyLink(extra, status, words) {
  status.textContent = isBusy() ? words.waiting : "";
  const address = runEnded().then(() => {
    writeView();
    return sharedAddress(extra);
  });
  status.textContent = (await copy(address, words.page)) ? words.copied : "";
  setTimeout(() => (status.textContent = ""), 2500);
}

export function serveButtons() {
  on("click", MARKUP.download, async (button, event) => {
    if (!isBusy()) return;
    event.stopPropagation();
    const label = button.textContent;
    await runEnded();
    [...document.querySelectorAll(MARKUP.download)]
      .find((now) => now.textContent === label)
      ?.click();
  });
  on("click", ".copy-code", (button) => {
    const code = button.closest(MARKUP.block).querySelector("pre").innerText;
    copyAndTick(() => button, code);
  });
  on("click", ".copy-address", () => {
    const button = () => document.querySelector(".copy-address");
    const address = runEnded().then(() => new URL(button().value, sharedAddress({})).href);
    copyAndTick(button, address);
  });
  on("click", ".print-page", () => runEnded().then(() => print()));
}
