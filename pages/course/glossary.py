"""The lesson that teaches each term of the glossary."""

TERMS = {
    "tree": "tree root leaf stump impurity entropy boundary overfitting pruning fresh "
    "column regression_tree rmse cv",
    "diversity": "ensemble weak independent correlation bias variance diversity",
    "voting": "vote hard soft logistic svm neighbour calibration standardisation validation",
    "bagging": "bootstrap bagging pasting oob",
    "forest": "forest extra_trees subspace permutation importance",
    "boosting": "boosting round sequence parallel rate early",
    "adaboost_by_hand": "say weighted_error normaliser",
    "adaboost": "loss exponential",
    "gbdt_by_hand": "residual gbdt",
    "gbdt": "gradient outlier sigmoid log_odds log_loss interaction extrapolation",
    "xgboost_gain": "gain objective taylor hessian regularisation lambda gamma",
    "lightgbm_leaves": "leaf_wise bin goss efb missing",
    "stacking": "stacking meta fold oof leak",
    "compare": "baseline",
    "paths": "lasso ridge path stagewise",
    "sparsity": "sparse soft_threshold",
    "margins": "margin",
    "isle": "isle stochastic",
    "rules": "rule support",
    "tuning": "tuning hyperparameter",
    "explain": "contribution base_value partial threshold recall precision confusion",
}
LESSON_OF = {f"term.{term}": slug for slug, terms in TERMS.items() for term in terms.split()}
