// Keeps the record and the server's copy of it in step. pages/ui/memory.py is the other half.

import { announce, frame } from "./banner.js";
import { find, MARKUP, tickMenu } from "./markup.js";
import { protectProgress } from "./persistence.js";
import { FORMAT, parseRecord, record } from "./record.js";
import { pause, runEnded } from "./runs.js";

const RETRY_TIME = 3000;
let visit = {};
let heard = 0;
let tellings = 0;
let troubleShown = null;

export function keepMemory() {
  addEventListener("news", hearNews);
  if (window.news) hearNews();
  addEventListener("storage", followOtherTab);
  // The server may be a new one. Asking now recovers the visit before the learner's next move.
  const watcher = new MutationObserver(() => find("connected") && tellServer());
  watcher.observe(find("app"), { attributeFilter: [MARKUP.connectionState] });
}

function hearNews() {
  const { news } = window;
  const isNewVisit = news.visit !== visit.visit;
  if (isNewVisit && visit.visit) announce("restarted", visit.hasTable && "table_gone");
  if (isNewVisit) heard = 0;
  visit = news;
  const fresh = news.facts.filter(([serial]) => serial > heard);
  heard = Math.max(heard, ...fresh.map(([serial]) => serial));
  showRecord(record.add(Object.fromEntries(fresh.map(([, key, ...fact]) => [key, fact]))));
  protectProgress(fresh.map(([, key]) => key));
  if (isNewVisit) tellServer();
  else if (news.telling === tellings) delete document.documentElement.dataset.telling;
}

// This causes a rerun, so it is for arrivals and for changes that the server did not make.
export async function tellServer() {
  const telling = (document.documentElement.dataset.telling = ++tellings);
  while (true) {
    await runEnded();
    if (telling !== tellings || telling === visit.telling || !find("connected")) return;
    const clock = { now: Date.now(), minutesEast: -new Date().getTimezoneOffset() };
    frame.send("record", {
      facts: record.facts(),
      isStored: !record.trouble,
      visit: visit.visit,
      heard,
      telling,
      ...clock,
    });
    await pause(RETRY_TIME); // a move made at the same moment can displace the message
  }
}

function followOtherTab({ key, oldValue, newValue }) {
  if (key !== FORMAT && key !== null) return;
  const [before, after] = [oldValue, newValue].map((text) => {
    try {
      return parseRecord(text);
    } catch {
      return {};
    }
  });
  // Two tabs that write at the same moment do not see each other. Put back what one dropped.
  showRecord(record.add(newValue === null ? {} : before));
  const answersIn = (facts) =>
    String(
      Object.entries(facts).filter(([name]) => !/^(place|section|language|draft)\b/.test(name)),
    );
  if (key === null || answersIn(before) !== answersIn(after)) tellServer();
}

export function showRecord(facts) {
  const finished = Object.keys(facts).flatMap((key) => key.match(/^finished\.(\w+)$/)?.[1] ?? []);
  tickMenu(finished, frame.data.words.finished);
  if (record.trouble && record.trouble !== troubleShown && !frame.data.isFocused) {
    announce(`record.${record.trouble}`, "for_this_visit");
    troubleShown = record.trouble;
    tellServer(); // so that the page stops saying that progress is kept
  }
}
