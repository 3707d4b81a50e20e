import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor


def expected(x, y, folds, at, new, t1, a0, a1, a2):
    X, cv = x[:, None], PredefinedSplit(folds)
    member, finder = KNeighborsClassifier(1), KNeighborsRegressor(1)
    (unseen,) = (folds[held_out][0] for others, held_out in cv.split() if at not in x[others])
    meta = LogisticRegression()
    meta.classes_, meta.intercept_, meta.coef_ = np.arange(2), np.array([a0]), np.array([[a1, a2]])
    scores = [[t1, member.fit(X, y).predict_proba([[new]])[0, 1]]]
    return {
        "model": f"without_{unseen}",
        "copied": cross_val_predict(finder, X, x, cv=cv)[x == at].item(),
        "hits": np.sum(cross_val_predict(member, X, y, cv=cv) == y),
        "refitted": finder.fit(X, x).predict([[new]]).item(),
        "score": meta.decision_function(scores).item(),
        "probability": meta.predict_proba(scores)[0, 1],
    }
