"""Read what a page shows, and compare it with what its address gives."""

from itertools import zip_longest

from tests.browser.driving import visit

# A chart is blank unless one of its data marks takes up some room.
BLANK_CHARTS = """() => [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].filter(
  (chart) => ![...chart.querySelectorAll('.role-mark:not(.mark-text) > :is(path, line)')].some(
    (mark) => mark.getBBox().width + mark.getBBox().height > 0)).length"""


TOO_WIDE = """() => [...document.querySelectorAll('[data-testid=stMain], .katex-display')]
  .filter((part) => part.scrollWidth > part.clientWidth + 3)
  .map((part) => part.innerText)"""


SCREEN = """() => {
  const main = document.querySelector('[data-testid=stMain]');
  const stages = [...main.querySelectorAll('[data-testid=stBidiComponentIsolated]')]
    .flatMap((host) => host.shadowRoot.querySelector('.stage, .picture') ?? []);
  const roots = [main, ...stages];
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const drawn = (mark) => {
    const box = mark.getBoundingClientRect(), chart = mark.ownerSVGElement.getBoundingClientRect();
    const place = [box.x - chart.x, box.y - chart.y, box.width, box.height].map(Math.round);
    const look = ['fill', 'stroke', 'opacity'].map((name) => mark.getAttribute(name));
    return [[mark.textContent, look].join(), ...place];
  };
  const charts = all('svg.marks');
  charts.forEach((chart) => (chart.style.visibility = 'hidden'));
  const spoken = main.querySelector('.strip [role=status]')?.innerText;
  const words = roots.flatMap((part) => part.innerText.split('\\n'))
    .filter((line) => line && !(spoken && line === spoken));
  charts.forEach((chart) => (chart.style.visibility = ''));
  const digest = (text) => [...text].reduce((sum, one) => (31 * sum + one.charCodeAt()) | 0, 0);
  const state = ({ ariaLabel, type, value, checked, ariaChecked, ariaPressed }) =>
    [ariaLabel, type === 'radio' || value, checked, ariaChecked, ariaPressed].join();
  return {
    words,
    options: all('input, [aria-checked], [aria-pressed]').map(state),
    marks: all('svg.marks .role-mark > *').map(drawn),
    // An axis keeps its ticks in the order in which they first appeared, which nobody sees.
    guides: charts.flatMap((chart) =>
      [...chart.querySelectorAll('.role-axis-label, .role-axis-title, .role-legend')].flatMap(
        (guide) => [...guide.querySelectorAll('text')].map(drawn).sort())),
    painted: all('canvas').filter((one) => one.offsetWidth).map((one) => digest(one.toDataURL())),
  };
}"""


def differ(one, other):
    """A mark is its look and its box. Vega fits a chart to its labels only to the nearest pixel."""
    if isinstance(one, list) and isinstance(other, list):
        return (
            one[0] != other[0]
            or max(abs(a - b) for a, b in zip(one[1:], other[1:], strict=True)) > 2
        )
    return one != other


def assert_equal_to_its_address(tab, open_tab, trail=()):
    tab.mouse.move(0, 0)
    fresh = open_tab()
    visit(fresh, tab.url)
    walked, opened = tab.evaluate(SCREEN), fresh.evaluate(SCREEN)
    fresh.close()
    assert_equal(walked, opened, f"after {trail} at {tab.url}")


def assert_equal(screen, other, when):
    for part in screen:
        differing = [pair for pair in zip_longest(screen[part], other[part]) if differ(*pair)]
        assert not differing, f"{part} {when}: {differing[:3]}"
