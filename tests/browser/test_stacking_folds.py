from tests.browser.driving import LAPTOP, settle, slider, visit


def test_the_table_fills_fold_by_fold_and_keeps_its_step_when_a_slider_moves(open_tab, url):
    tab = open_tab(viewport=LAPTOP)
    visit(tab, f"{url}/stacking?lang=en&at=lab")
    chart = tab.get_by_test_id("stVegaLiteChart").first

    def filled_cells():
        return sum(note[:4].count(".") for note in chart.locator("text").all_text_contents())

    assert filled_cells() == 8
    chart.locator("input[type=range]").fill("3")
    chart.get_by_text("predict fold 3").wait_for()
    assert filled_cells() == 24
    slider(tab, "noise").press("ArrowRight")
    settle(tab)
    assert filled_cells() == 24
