"""The hand-written algorithms as scikit-learn estimators, each with its builder and reader."""
