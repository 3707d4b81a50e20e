"""The LightGBM lesson's four experiments, and its full model."""
