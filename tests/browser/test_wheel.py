import subprocess
import sys
import zipfile

from tests.browser.driving import ROOT, figures, serving, visit


def test_the_wheel_starts_the_app_from_any_folder(tab, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    (metadata,) = site.glob("*.dist-info")
    assert {path.name for path in site.iterdir()} == {"ensemble_core", metadata.name}
    assert "ensemble-lab = ensemble_core.launch:main" in (metadata / "entry_points.txt").read_text()

    command = [sys.executable, "-c", "from ensemble_core.launch import main; main()"]
    with serving(command, tmp_path, {"PYTHONPATH": str(site)}) as server:
        visit(tab, f"{server.url}/adaboost?at=lab")
        assert figures(tab)[0] == "0.913"
        background = tab.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).background")
        assert background.startswith("rgb(253, 253, 251)"), "the theme was left behind"
        tab.goto("about:blank")
