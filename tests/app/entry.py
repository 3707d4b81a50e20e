"""AppTest starts here. Given app.py itself, it would run a file in pages/ without it each time."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).parents[2] / "app.py"))
