// A mouse, a finger or the keyboard takes hold of an element, moves it, and lets go.

const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

// `pull` gets the pixels travelled since `hold`, so that a grip taken off centre does not jump.
export function listenForGestures(element, { hold, pull, nudge, release, cancel }) {
  let start = null;
  const ending = (end) => (event) => {
    if (event.pointerId !== start?.pointerId) return;
    start = null;
    end();
  };
  element.onpointerdown = (event) => {
    if (start || event.button) return;
    start = event;
    element.setPointerCapture(event.pointerId);
    hold();
  };
  element.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId === start?.pointerId)
      pull({ x: clientX - start.clientX, y: clientY - start.clientY });
  };
  element.onpointerup = ending(release);
  element.onlostpointercapture = ending(cancel);

  element.onkeydown = (event) => {
    if (start && event.key === "Escape") ending(cancel)(start);
    if (start || !(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    hold();
    nudge(KEY_STEPS[event.key]);
  };
  element.onkeyup = ({ key }) => start || (key in KEY_STEPS && release());
  element.onblur = () => start || release();
}
