"""The lesson that teaches each term of the glossary."""

TERMS = {
    "tree": "tree leaf stump impurity overfitting validation fresh column regression_tree rmse",
    "diversity": "ensemble bias variance diversity",
    "voting": "vote hard soft",
    "bagging": "bootstrap bagging pasting oob",
    "forest": "forest permutation importance",
    "boosting": "boosting rate early sigmoid log_odds",
    "adaboost_by_hand": "weak say exponential",
    "gbdt_by_hand": "residual",
    "gbdt": "gbdt loss gradient extrapolation",
    "xgboost_gain": "gain objective taylor hessian lambda",
    "lightgbm_leaves": "bin goss missing",
    "stacking": "stacking oof leak",
    "paths": "regularisation lasso path stagewise",
    "sparsity": "ridge sparse",
    "margins": "margin",
    "isle": "isle",
    "rules": "rule",
    "compare": "cv",
    "tuning": "tuning",
    "explain": "contribution partial threshold recall precision confusion",
}
LESSON_OF = {f"term.{term}": slug for slug, terms in TERMS.items() for term in terms.split()}
