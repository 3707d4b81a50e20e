"""The baseline: default Streamlit, a refit on every move, and a surface of 100 × 100 rectangles."""

from dataclasses import replace

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from ensemble_core.libraries import lightgbm, scikit_learn, xgboost
from ensemble_core.methods import METHODS
from ensemble_core.settings import STEPS, tree_size


def plain_tree(settings):
    return DecisionTreeClassifier(**tree_size(settings.num_leaves), random_state=42)


MODELS = {
    "tree": lambda s, _: plain_tree(s),
    "bagging": lambda s, _: s.build(scikit_learn.bagging_model, 2).set_params(
        estimator=plain_tree(s)
    ),
    "pasting": lambda s, _: (
        s.build(scikit_learn.bagging_model, 2)
        .set_params(bootstrap=False)
        .set_params(estimator=plain_tree(s))
    ),
    "forest": lambda s, _: RandomForestClassifier(
        s.n_estimators, **tree_size(s.num_leaves), random_state=42
    ),
    "adaboost": lambda s, _: s.build(scikit_learn.adaboost_model, 2).set_params(
        estimator=plain_tree(s)
    ),
    "gbdt": scikit_learn.gbdt_model,
    "xgboost": xgboost.xgboost_model,
    "lightgbm": lambda settings, k: settings.build(lightgbm.lightgbm_model, k, 350),
}

method = st.query_params.get("method", "forest")
settings = METHODS[method].for_classes
st.title("Plain page")
for name in ("noise", "n_estimators", "num_leaves"):
    with st.container(key=f"live-{name}"):
        value = st.select_slider(name, STEPS[name], getattr(settings, name))
        settings = replace(settings, **{name: value})

X, y = make_moons(500, noise=settings.noise, random_state=42)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)
model = MODELS[method](settings, 2).fit(X_train, y_train)
st.metric("Test accuracy", f"{model.score(X_test, y_test):.3f}")

(xs, dx), (ys, dy) = (np.linspace(axis.min(), axis.max(), 100, retstep=True) for axis in X.T)
grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
cells = pd.DataFrame(grid, columns=["x", "y"])
cells = cells.assign(x2=cells.x + dx, y2=cells.y + dy, p=model.predict_proba(grid)[:, 1])
points = pd.DataFrame({"x": X[:, 0], "y": X[:, 1], "label": y})
surface = alt.Chart(cells).mark_rect().encode(x="x", x2="x2", y="y", y2="y2", color="p")
st.altair_chart(surface + alt.Chart(points).mark_point().encode(x="x", y="y", shape="label:N"))
