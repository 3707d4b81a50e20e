// Taking things away: the link, a download, a piece of code. Each waits for a run that is under
// way, so that it holds the settings on screen and not the ones before.

const CLOUD_FRAME = "/~/+/"; // Community Cloud serves the app in a frame, at this path

function sharedAddress(extra) {
  const address = new URL(location.href), isOnCloud = address.pathname.includes(CLOUD_FRAME);
  address.pathname = address.pathname.replace(CLOUD_FRAME, "/");
  if (isOnCloud && extra.focus) address.searchParams.set("embed", "true");
  return withView(address, Object.entries(extra)).href;
}

async function copy(text, label) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt(label, text); // browsers keep the clipboard from plain http sites
  }
}

async function copyBy(button, text) {
  button.toggleAttribute("data-done", Boolean(await copy(text, button.textContent)));
  setTimeout(() => button.removeAttribute("data-done"), 2500);
}

async function copyLink(extra, status, words) {
  status.textContent = isBusy() ? words.waiting : "";
  await runEnded(); // so that the link states every setting
  status.textContent = (await copy(sharedAddress(extra), words.page)) ? words.copied : "";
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
  on("click", ".copy-address", async () => {
    await runEnded();
    const button = document.querySelector(".copy-address");
    copyBy(button, new URL(button.value, sharedAddress({})).href);
  });
  on("click", ".print-page", () => runEnded().then(() => print()));
}
