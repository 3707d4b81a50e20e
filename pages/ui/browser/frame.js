// What Streamlit leaves undone. The other scripts in this folder are joined in front of this one.

export default function ({ data, parentElement }) {
  const root = document.documentElement, { dataset } = root;
  root.lang = data.language;
  root.toggleAttribute("data-focused", data.isFocused);
  if (!dataset.view) {
    keepAddress(data.view.names);
    noteMoves();
    suitPhones();
    serveButtons();
  }
  if (data.view.id !== dataset.view) {
    dataset.view = data.view.id;
    startView(data.view);
    if (data.view.at) scrollToSection(data.view.at);
  }

  const status = parentElement.querySelector('[role="status"]');
  for (const [name, extra] of [["page", {}], ["slide", { focus: 1 }]]) {
    const button = parentElement.querySelector(`.${name}`);
    button.textContent = data.words[name];
    button.hidden = data.isFocused || (name === "slide" && !data.canFocus);
    button.onclick = () => copyLink({ lang: data.language, ...extra }, status, data.words);
  }
}
