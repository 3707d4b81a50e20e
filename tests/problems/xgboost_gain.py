import json

import numpy as np
import xgboost
from scipy.special import logit


def expected(y, p, cut, reg_lambda, gamma):
    goes_right = np.arange(1, len(y) + 1) > cut
    rows = xgboost.DMatrix(goes_right[:, None], y, base_margin=logit(p), nthread=1)

    def root(library_gamma):
        options = {"objective": "binary:logistic", "tree_method": "exact", "base_score": 0.5}
        options |= {"eta": 1, "lambda": reg_lambda, "gamma": library_gamma}
        model = xgboost.train(options | {"min_child_weight": 0, "nthread": 1}, rows, 1)
        return json.loads(model.get_dump(with_stats=True, dump_format="json")[0])

    free = root(0)
    left, right = free["children"]
    return {
        "G_L": -left["leaf"] * (left["cover"] + reg_lambda),
        "H_L": left["cover"],
        "w_L": left["leaf"],
        "w_R": right["leaf"],
        "gain": free["gain"] / 2 - gamma,
        "split": "yes" if "children" in root(2 * gamma) else "no",
    }
