// What Streamlit leaves undone: the page's language, a quiet Back button, and scrolling.

const STAGE_PARAMETERS = ["round", "alone"];

// Streamlit adds a history entry for each change of the link parameters, so Back would replay
// every slider move. On the same page, replace the entry.
function keepOneEntryForEachPage() {
  if (Object.hasOwn(history, "pushState")) return;
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const staying = next.pathname === location.pathname;
    const current = new URLSearchParams(location.search);
    for (const name of STAGE_PARAMETERS) {
      if (!staying) next.searchParams.delete(name);
      else if (current.has(name)) next.searchParams.set(name, current.get(name));
    }
    if (staying) history.replaceState(state, title, next);
    else push(state, title, next);
  };
}

export default function ({ data }) {
  const { dataset } = document.documentElement;
  if (data.scrolls > (dataset.scrolls ?? data.scrolls)) {
    const heading = data.target && document.getElementById(data.target);
    if (heading) heading.scrollIntoView();
    else document.querySelector('[data-testid="stMain"]').scrollTo({ top: 0 });
  }
  dataset.scrolls = data.scrolls;
  document.documentElement.lang = data.language;
  keepOneEntryForEachPage();
}
