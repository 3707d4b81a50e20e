"""Data and labels in, Altair pictures out. Nothing here imports Streamlit."""
