// The frame's entry point. It starts the other scripts in this folder once, and runs on each rerun.

import { CLOUD_FRAME, keepAddress, startView } from "./address.js";
import { frame } from "./banner.js";
import { copyLink, serveButtons } from "./copying.js";
import { keepDrafts } from "./drafts.js";
import { keepMemory } from "./memory.js";
import { offerPlay, servePlay } from "./playing.js";
import { keepFocusInProblems } from "./problem_focus.js";
import { saveFile, serveRecordButtons } from "./progress_file.js";
import { watchMoves } from "./runs.js";
import { followSectionLinks, scrollToSection, suitPhones } from "./scrolling.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const root = document.documentElement;
  const { dataset } = root;
  root.lang = data.language;
  root.toggleAttribute("data-focused", data.isFocused);
  const banner = parentElement.querySelector(".banner");
  Object.assign(banner.lastElementChild, {
    ariaLabel: data.words.close,
    onclick: () => (banner.hidden = true),
  });
  const save = () => {
    banner.hidden = true;
    saveFile();
  };
  Object.assign(banner.querySelector(".save"), { textContent: data.words.save, onclick: save });
  root.toggleAttribute("data-on-cloud", location.pathname.includes(CLOUD_FRAME));
  Object.assign(frame, { data, banner, send: setTriggerValue });
  if (!dataset.view) {
    keepAddress(data.view.names);
    watchMoves();
    suitPhones();
    serveButtons();
    followSectionLinks();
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
    if (data.view.at) scrollToSection(data.view.at);
  }

  const status = parentElement.querySelector('[role="status"]');
  for (const [name, extra] of [
    ["page", {}],
    ["slide", { focus: 1 }],
  ]) {
    const button = parentElement.querySelector(`.${name}`);
    button.textContent = data.words[name];
    button.hidden = data.isFocused || (name === "slide" && !data.canFocus);
    button.onclick = () => copyLink({ lang: data.language, ...extra }, status, data.words);
  }
}
