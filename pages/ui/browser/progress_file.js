// Saving progress to a file, loading one, and erasing it. The file never goes to the server.

import { announce, frame } from "./banner.js";
import { on } from "./markup.js";
import { showRecord, tellServer } from "./memory.js";
import { FORMAT, MOST_BYTES, parseRecord, record, recordText, Refusal } from "./record.js";
import { runEnded } from "./runs.js";

export function serveRecordButtons() {
  on("click", ".save-progress", saveFile);
  on("click", ".load-progress", () => {
    const picker = Object.assign(document.createElement("input"), {
      type: "file",
      accept: ".json",
    });
    picker.onchange = () => loadFile(picker.files[0]);
    picker.click();
  });
  on("click", ".erase-progress", () => {
    if (!confirm(frame.data.words.erase_sure)) return;
    record.erase();
    applyChange({}, "erased");
  });
}

export async function saveFile() {
  await runEnded();
  const href = URL.createObjectURL(new Blob([recordText(record.facts())]));
  Object.assign(document.createElement("a"), { href, download: `${FORMAT}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function loadFile(file) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal("oversized");
    applyChange(parseRecord(await file.text()), "loaded");
  } catch (error) {
    announce(`file.${error instanceof Refusal ? error.message : "damaged"}`, "file_unused");
  }
}

function applyChange(facts, message) {
  showRecord(record.add(facts));
  announce(message, ...(record.trouble ? [`record.${record.trouble}`, "for_this_visit"] : []));
  tellServer();
}
