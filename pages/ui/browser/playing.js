// A Play button beside each slider that is drawn inside a chart.

const PLAY_SECONDS = 5, SLOWEST_STEP = 700;

function addPlay(slider) {
  if (slider.parentElement.querySelector(".play-chart")) return;
  const button = Object.assign(document.createElement("button"), { className: "play-chart" });
  let timer;
  const label = () => (button.textContent = frame.data.words[timer ? "pause" : "play"]);
  const set = (value, type) => ((slider.value = value), slider.dispatchEvent(new Event(type, { bubbles: true })));
  const stop = () => ((timer = clearInterval(timer)), label(), slider.isConnected && set(slider.value, "change"));

  button.onclick = (event) => {
    event.preventDefault(); // it stands inside the slider's label
    if (timer) return stop();
    const [min, max] = [+slider.min, +slider.max], from = +slider.value < max ? +slider.value : min;
    const stepTime = Math.min((1000 * PLAY_SECONDS) / (max - min), SLOWEST_STEP), began = performance.now();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    set(from, "input");
    timer = setInterval(() => {
      set(Math.min(from + Math.floor((performance.now() - began) / stepTime), max), "input");
      if (+slider.value >= max || !slider.isConnected) stop();
    }, calm ? 1000 : Math.max(stepTime, 30));
    label();
  };
  slider.addEventListener("pointerdown", () => timer && stop());
  label();
  slider.parentElement.append(button);
}
