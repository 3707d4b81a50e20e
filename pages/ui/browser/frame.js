// What Streamlit leaves undone. The other scripts in this folder are joined in front of this one.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = document.documentElement, { dataset } = root;
  root.lang = data.language;
  root.toggleAttribute("data-focused", data.isFocused);
  const banner = parentElement.querySelector(".banner");
  Object.assign(banner.lastElementChild, { ariaLabel: data.words.close, onclick: () => (banner.hidden = true) });
  const save = () => ((banner.hidden = true), saveFile());
  Object.assign(banner.querySelector(".save"), { textContent: data.words.save, onclick: save });
  root.toggleAttribute("data-on-cloud", location.pathname.includes(CLOUD_FRAME));
  Object.assign(frame, { data, banner, send: setTriggerValue });
  if (!dataset.view) {
    keepAddress(data.view.names);
    noteMoves();
    suitPhones();
    serveButtons();
    listSections();
    servePlay();
    keepFocusInProblems();
    serveRecordButtons();
    keepMemory();
    keepDrafts();
  }
  offerPlay();
  if (data.view.id !== dataset.view) {
    dataset.view = data.view.id;
    startView(data.view);
    const lastSection = () => record.facts()[`section.${data.lesson}`]?.[1];
    const at = data.view.at === "last_section" ? lastSection() : data.view.at;
    if (at) scrollToSection(at);
  }

  const status = parentElement.querySelector('[role="status"]');
  for (const [name, extra] of [["page", {}], ["slide", { focus: 1 }]]) {
    const button = parentElement.querySelector(`.${name}`);
    button.textContent = data.words[name];
    button.hidden = data.isFocused || (name === "slide" && !data.canFocus);
    button.onclick = () => copyLink({ lang: data.language, ...extra }, status, data.words);
  }
}
