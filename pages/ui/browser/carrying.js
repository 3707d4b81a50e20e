// Saving progress to a file, loading one, and erasing it. The file never goes to the server.

function serveRecordButtons() {
  on("click", ".save-progress", saveFile);
  on("click", ".load-progress", () => {
    const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    picker.onchange = () => loadFile(picker.files[0]);
    picker.click();
  });
  on("click", ".erase-progress", () => {
    if (!confirm(frame.data.words.erase_sure)) return;
    record.erase();
    changed({}, "erased");
  });
}

async function saveFile() {
  await runEnded();
  const href = URL.createObjectURL(new Blob([written(record.facts())]));
  Object.assign(document.createElement("a"), { href, download: `${FORMAT}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Safari, and every browser on an iPhone, erases a site's storage after seven days without a visit.
const FORGETS = navigator.vendor.startsWith("Apple");
let hasAnswered = false;

// `keys` are those of the facts that have just been added.
function protectProgress(keys) {
  const isFirstAnswer = !hasAnswered && keys.some((key) => key.startsWith("try."));
  hasAnswered ||= isFirstAnswer;
  if (isFirstAnswer) navigator.storage?.persist?.().catch(() => {}); // a refusal changes nothing
  const hasFinished = keys.some((key) => key.startsWith("finished."));
  if (FORGETS && !record.trouble && (isFirstAnswer || hasFinished)) announce("may_be_erased");
}

async function loadFile(file) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal("oversized");
    changed(parsed(await file.text()), "loaded");
  } catch (error) {
    announce(`file.${error instanceof Refusal ? error.message : "damaged"}`, "file_unused");
  }
}

function changed(facts, message) {
  showRecord(record.add(facts));
  announce(message, ...(record.trouble ? [`record.${record.trouble}`, "for_this_visit"] : []));
  tellServer();
}
