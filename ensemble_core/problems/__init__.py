"""Generated hand calculations. `problem.py` says how a kind is written."""
