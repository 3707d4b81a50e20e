"""The Streamlit pieces that pages are made of."""

import os

# Fits are small and learners are many, so threads inside a fit only get in each other's way.
# OpenMP reads this once, when scikit-learn is first imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")
