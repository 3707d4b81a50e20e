import numpy as np
from sklearn.tree import DecisionTreeClassifier


def expected(y, cut):
    goes_right = np.arange(1, len(y) + 1) > cut
    nodes = DecisionTreeClassifier().fit(goes_right[:, None], y).tree_
    _, left, right = nodes.impurity
    both = np.average([left, right], weights=nodes.n_node_samples[1:])
    return {"left": left, "right": right, "both": both}
