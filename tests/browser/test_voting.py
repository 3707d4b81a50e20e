from playwright.sync_api import expect

from ensemble_core.data.datasets import customers
from ensemble_core.ensembles.surfaces import window_of
from tests.browser.driving import PHONE, settle, visit


def test_a_picked_test_point_and_an_empty_jury_reach_the_link(tab, url):
    visit(tab, f"{url}/voting?lang=en&members=svm")
    data = customers()
    window, row = window_of(data), int(data.test.X[:, 0].argmax())
    across, up = (data.test.X[row] - window.low) / (window.high - window.low)
    box = tab.locator("canvas.surface").bounding_box()
    tab.mouse.click(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])
    tab.wait_for_url(lambda address: f"point={row}&" in f"{address}&")
    settle(tab)

    members = tab.locator('[class*="st-key-voting-members"]')
    members.get_by_text("Logistic").click()
    chart = tab.get_by_test_id("stVegaLiteChart").first
    names = chart.locator(".role-axis-label")
    heights = [names.get_by_text(name).bounding_box()["y"] for name in ("Logistic", "SVM", "Hard")]
    assert heights == sorted(heights)

    for name in ("Logistic", "SVM"):
        settle(tab)
        members.get_by_text(name).click()
    tab.wait_for_url(lambda address: "members=none" in address)
    visit(tab, tab.url)
    expect(tab.get_by_text("Nobody is voting")).to_be_visible()


def test_every_members_pill_is_whole_on_a_phone(tab, url):
    tab.set_viewport_size(PHONE)
    visit(tab, f"{url}/voting?lang=ja&at=lab")
    pills = tab.locator('[class*="st-key-voting-members"] button').all()
    boxes = [pill.bounding_box() for pill in pills]
    assert len(boxes) == 5 and all(box["x"] + box["width"] < PHONE["width"] for box in boxes)
