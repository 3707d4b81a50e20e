// What Streamlit leaves undone: the page's language, a quiet Back button, scrolling, and
// copying the link.

const STAGE_PARAMETERS = ["round", "alone"];

// Streamlit adds a history entry for each change of the link parameters, so Back would replay
// every slider move. On the same page, replace the entry.
function keepOneEntryForEachPage() {
  if (Object.hasOwn(history, "pushState")) return;
  const push = history.pushState.bind(history);
  // A quick page's parameters can arrive before its path, and so land on the entry that is being
  // left. That entry gets back the address that it had when the link was clicked.
  let leftAt = location.href;
  addEventListener("click", () => (leftAt = location.href), { capture: true });
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const staying = next.pathname === location.pathname;
    const current = new URLSearchParams(location.search);
    for (const name of STAGE_PARAMETERS) {
      if (!staying) next.searchParams.delete(name);
      else if (current.has(name)) next.searchParams.set(name, current.get(name));
    }
    if (staying) return history.replaceState(state, title, next);
    if (new URL(leftAt).pathname === location.pathname) history.replaceState(state, title, leftAt);
    push(state, title, next);
  };
}

// A link's `at` names a heading, which is in its final place only when the run has ended.
function scrollWhenReady(name, triesLeft = 100) {
  const heading = document.getElementById(name);
  const isRunning = document.querySelector('[data-test-script-state="running"]');
  if (heading && !isRunning) setTimeout(() => heading.scrollIntoView(), 400);
  else if (triesLeft) setTimeout(() => scrollWhenReady(name, triesLeft - 1), 100);
}

async function copyLink(extra, status, words) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(extra)) address.searchParams.set(name, value);
  try {
    await navigator.clipboard.writeText(address.href);
    status.textContent = words.copied;
    setTimeout(() => (status.textContent = ""), 2500);
  } catch {
    prompt(words.page, address.href); // browsers keep the clipboard from plain http sites
  }
}

export default function ({ data, parentElement }) {
  const root = document.documentElement, { dataset } = root;
  root.lang = data.language;
  root.toggleAttribute("data-focused", data.isFocused);
  keepOneEntryForEachPage();

  if (data.scrolls > (dataset.scrolls ?? data.scrolls)) {
    const heading = data.target && document.getElementById(data.target);
    if (heading) heading.scrollIntoView();
    else document.querySelector('[data-testid="stMain"]').scrollTo({ top: 0 });
  }
  if (data.at && data.at !== dataset.at) scrollWhenReady(data.at);
  Object.assign(dataset, { scrolls: data.scrolls, at: data.at });

  const status = parentElement.querySelector('[role="status"]');
  for (const [name, extra] of [["page", {}], ["slide", { focus: 1 }]]) {
    const button = parentElement.querySelector(`.${name}`);
    button.textContent = data.words[name];
    button.hidden = data.isFocused || (name === "slide" && !data.canFocus);
    button.onclick = () => copyLink({ lang: data.language, ...extra }, status, data.words);
  }
}
