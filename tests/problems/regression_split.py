import numpy as np
from sklearn.tree import DecisionTreeRegressor


def expected(y, first, second):
    x = np.arange(1, len(y) + 1)
    trees = {cut: DecisionTreeRegressor().fit(x[:, None] > cut, y).tree_ for cut in (first, second)}
    errors = {cut: tree.impurity[1:] @ tree.n_node_samples[1:] for cut, tree in trees.items()}
    _, left, right = trees[first].value.ravel()
    offered_both = DecisionTreeRegressor(max_depth=1).fit(x[:, None] > [first, second], y)
    return {
        "left": left,
        "right": right,
        "first_error": errors[first],
        "second_error": errors[second],
        "better": (first, second)[offered_both.tree_.feature[0]],
    }
