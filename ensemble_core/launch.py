"""The `ensemble-lab` command."""

import os
import runpy
import sys
from pathlib import Path


def main() -> None:
    """Start the app from any folder. Arguments go to `streamlit run`."""
    package = Path(__file__).resolve().parent
    # A wheel carries the app inside the package; an editable install has it beside.
    root = package / "_app" if (package / "_app").is_dir() else package.parent
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    sys.argv = ["streamlit", "run", str(root / "app.py"), *sys.argv[1:]]
    runpy.run_module("streamlit", run_name="__main__")
