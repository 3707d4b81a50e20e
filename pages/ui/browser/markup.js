// Everything that the scripts here assume about Streamlit's markup.

export const MARKUP = {
  app: '[data-testid="stApp"]',
  connectionState: "data-test-connection-state",
  connected: '[data-test-connection-state="CONNECTED"]',
  main: '[data-testid="stMain"]',
  header: '[data-testid="stHeader"]',
  idle: '[data-test-script-state="notRunning"]',
  chart: '[data-testid="stVegaLiteChart"]',
  component: '[data-testid="stBidiComponentIsolated"]',
  slider: '[data-testid="stSlider"]',
  chartSlider: '.vega-bind input[type="range"]',
  curves: ".line_by_round_pathgroup, .point_by_round_marks", // Vega makes the class from the layer's name
  playable: '[class*="st-key-playable-"]',
  download: '[data-testid="stDownloadButton"] button',
  control:
    'button, label, [role="option"], [data-testid="stSlider"], [data-slider] input, [class*="st-key-drag-"]',
  block: '[data-testid="stVerticalBlock"]',
  menuLink: '[data-testid="stSidebarNavLink"]',
  topMenuLink: '[data-testid="stTopNavDropdownLink"]',
  closeMenu: '[data-testid="stSidebarCollapseButton"] button',
  loading: '[data-testid="stSkeleton"]',
  form: '[data-testid="stForm"]',
  formField: '[data-testid="stForm"] :is(input[type="text"], input[type="radio"], textarea)',
  formOptions: '[data-testid="stForm"] [role="radiogroup"]',
  submit: '[data-testid="stFormSubmitButton"] button',
  problem: '[data-testid="stVerticalBlock"][class*="st-key-problem-"]',
  sliders: ".st-key-sliders",
  stepButton: '[class*="st-key-go-to-"] button',
};

export const find = (name) => document.querySelector(MARKUP[name]);

// Before Streamlit's own handlers, and for elements that do not exist yet.
export function on(type, selector, handle) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  addEventListener(type, listener, { capture: true });
}

// A style sheet reaches the menu's links whenever they open, and needs no rerun.
export function tickMenu(slugs, label) {
  const sheet = (window.ticks ??= document.head.appendChild(document.createElement("style")));
  const links = `:is(${MARKUP.menuLink}, ${MARKUP.topMenuLink})`;
  const tick = `content: "✓" / ${JSON.stringify(label)}; margin-left: auto; color: #2a9060;`;
  const rules = slugs.map((slug) => `${links}[href$="/${slug}"]::after { ${tick} }`).join("\n");
  if (sheet.textContent !== rules) sheet.textContent = rules;
}
