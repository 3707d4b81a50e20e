"""The lesson that teaches each term of the glossary."""

TERMS = {
    "tree": "tree root leaf stump impurity entropy boundary overfitting pruning validation fresh "
    "column regression_tree rmse cv",
    "diversity": "ensemble weak independent correlation bias variance diversity",
    "voting": "vote hard soft logistic svm neighbour calibration standardisation",
    "bagging": "bootstrap bagging pasting oob",
    "forest": "forest extra_trees subspace permutation importance",
    "boosting": "boosting rate early sigmoid log_odds",
    "adaboost_by_hand": "say exponential",
    "gbdt_by_hand": "residual",
    "gbdt": "gbdt loss gradient extrapolation",
    "xgboost_gain": "gain objective taylor hessian lambda",
    "lightgbm_leaves": "bin goss missing",
    "stacking": "stacking meta fold oof leak",
    "paths": "regularisation lasso path stagewise",
    "sparsity": "ridge sparse",
    "margins": "margin",
    "isle": "isle",
    "rules": "rule",
    "tuning": "tuning",
    "explain": "contribution partial threshold recall precision confusion",
}
LESSON_OF = {f"term.{term}": slug for slug, terms in TERMS.items() for term in terms.split()}
