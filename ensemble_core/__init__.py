"""The models, data and experiments of Ensemble Lab. Nothing here imports Streamlit."""
