// Taking things away: the link, a download, a piece of code. Each waits for a run that is under
// way, so that it holds the settings on screen and not the ones before.

const CLOUD_FRAME = "/~/+/"; // Community Cloud serves the app in a frame, at this path

function sharedAddress(extra) {
  const address = new URL(location.href), isOnCloud = address.pathname.includes(CLOUD_FRAME);
  address.pathname = address.pathname.replace(CLOUD_FRAME, "/");
  if (isOnCloud && extra.focus) address.searchParams.set("embed", "true");
  return withView(address, Object.entries(extra)).href;
}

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

async function copyBy(button, text) {
  button.toggleAttribute("data-done", Boolean(await copy(text, button.textContent)));
  setTimeout(() => button.removeAttribute("data-done"), 2500);
}

async function copyLink(extra, status, words) {
  status.textContent = isBusy() ? words.waiting : "";
  const address = runEnded().then(() => (writeView(), sharedAddress(extra)));
  status.textContent = (await copy(address, words.page)) ? words.copied : "";
  setTimeout(() => (status.textContent = ""), 2500);
}

function serveButtons() {
  on("click", MARKUP.download, async (button, event) => {
    if (!isBusy()) return;
    event.stopPropagation();
    const label = button.textContent;
    await runEnded();
    [...document.querySelectorAll(MARKUP.download)].find((now) => now.textContent === label)?.click();
  });
  on("click", ".copy-code", (button) => {
    const code = button.closest(MARKUP.block).querySelector("pre").innerText;
    copyBy(button, code);
  });
  on("click", ".copy-address", async (clicked) => {
    const button = () => document.querySelector(".copy-address"); // a run may replace it
    const address = runEnded().then(() => new URL(button().value, sharedAddress({})).href);
    const isCopied = await copy(address, clicked.textContent);
    button().toggleAttribute("data-done", Boolean(isCopied));
    setTimeout(() => button()?.removeAttribute("data-done"), 2500);
  });
  on("click", ".print-page", () => runEnded().then(() => print()));
}
