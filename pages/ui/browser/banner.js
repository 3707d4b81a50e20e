// What the server last sent to the frame, and the banner that speaks to the learner in its words.

// It holds `data`, `send` and `banner`. It lives on `window`, since another page may load us anew.
export const frame = (window.ensembleFrame ??= {});

export function announce(...names) {
  const { banner, data } = frame;
  banner.firstElementChild.textContent = names.flatMap((name) => data.words[name] ?? []).join(" ");
  banner.querySelector(".save").hidden = !names.includes("may_be_erased");
  banner.hidden = false;
}
