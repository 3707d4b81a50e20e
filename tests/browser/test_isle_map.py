from playwright.sync_api import expect

from tests.browser.driving import settle, visit


def test_a_cell_can_be_picked_again_after_moving_away(tab, url):
    visit(tab, f"{url}/isle?lang=en&n_estimators=20")
    cells = tab.locator("[data-testid=stVegaLiteChart]").first.locator(".mark-rect.role-mark path")
    for _ in range(2):
        cells.nth(4 * 6 + 3).click(position={"x": 3, "y": 3})  # η = 0.5, ν = 0.1
        expect(tab.get_by_text("This is stochastic gradient boosting")).to_be_visible()
        settle(tab)
        assert all(part in tab.url for part in ("eta=0.5", "learning_rate=0.1"))
        tab.get_by_role("button", name="Bagging", exact=True).click()
        expect(tab.get_by_text("This is bagging")).to_be_visible()
        settle(tab)


def test_a_cell_in_the_story_sets_that_steps_own_controls(tab, url):
    visit(tab, f"{url}/isle?lang=en&at=methods")
    cells = tab.locator("[data-testid=stVegaLiteChart] .mark-rect.role-mark path")
    cells.nth(2 * 2 + 1).click(position={"x": 5, "y": 5})  # η = 1, ν = 0.1
    expect(tab.get_by_text("This is gradient boosting")).to_be_visible()
    settle(tab)
    assert all(part in tab.url for part in ("at=methods", "eta=1", "learning_rate=0.1"))
