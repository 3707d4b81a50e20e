"""A tree as arrays, a sum of trees, and how any fitted model is scored and drawn."""
