"""Go through a lesson in steps, and measure whether each step fits its screen."""

from playwright.sync_api import expect

from pages.ui.site_map import entry_of
from tests.browser.driving import settle, visit
from tests.browser.screens import BLANK_CHARTS, TOO_WIDE

# How many pixels are missing. On a phone, only the picture and its control must fit together.
OVERFLOW = """(isFirst) => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const isWide = innerWidth > innerHeight;
  const isProblem = box('.st-key-plain-step [class*=st-key-problem-]');
  if (isProblem && isWide) return box('.st-key-step-buttons').bottom - innerHeight;
  if (!box('.st-key-step')) return 0;
  if (isWide) return box('.st-key-step').bottom - innerHeight;
  const floor = innerHeight - box('.st-key-sliders').height;
  const picture = box('.st-key-step-picture > *');
  const controls = box('.st-key-step-guess') ?? box('.st-key-step-controls');
  const bottom = Math.max(picture.bottom, controls?.height ? controls.bottom : 0);
  return isFirst ? bottom - floor : bottom - picture.top - (floor - box('header').bottom);
}"""


def go_to_step(tab, name):
    link = tab.locator(f".strip a[href$='={name}']")
    link.click()
    expect(link).to_have_attribute("aria-current", "step")
    settle(tab)


def steps_of(tab, address, wanted=None):
    """Shows each story step and the lab. A step with a guess is shown before it and after it."""
    visit(tab, address)
    names = [link.get_attribute("href").partition("=")[2] for link in tab.locator(".strip a").all()]
    for place, name in enumerate(names, start=1):
        if name in (wanted or names[: names.index("lab") + 1]):
            go_to_step(tab, name)
            if (buttons := tab.locator(".st-key-step-guess button")).count():
                yield place, f"{name}-asked"
                buttons.first.click()
                expect(buttons).to_have_count(0)
                settle(tab)
                tab.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
            yield place, name


def misfit(tab, is_first):
    """What is wrong with the screen, if anything is."""
    if tab.locator("[data-testid=stException], .katex-error").count():
        return "it shows an error"
    prose = tab.locator("[data-testid=stMain] :is(p, li, td)").all_inner_texts()
    if raw := [line for line in prose if "**" in line or "$" in line]:
        return f"Markdown shows in {raw}"
    if tab.evaluate(BLANK_CHARTS):
        return "a chart is blank"
    if wide := tab.evaluate(TOO_WIDE):
        return f"too wide: {wide[-1][:80]}"
    missing = round(tab.evaluate(OVERFLOW, is_first))
    return f"{missing} px too tall" if missing > 0 else None


def dashboard(url, slug, language):
    """The address of a page, and of a lesson's lab or a comparison's sliders."""
    at = {"lesson": "&at=lab", "comparison": "&at=all"}.get(entry_of(slug).kind, "")
    return f"{url}/{'' if slug == 'home' else slug}?lang={language}{at}"
