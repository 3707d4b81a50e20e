"""The Streamlit pages. Each file at this level is one page, named after its address."""
