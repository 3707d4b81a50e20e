"""AppTest starts here: beside a pages/ folder it would treat every run as a cold start."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).parents[2] / "app.py"), run_name="__main__")
