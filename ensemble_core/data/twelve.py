"""Twelve invented customers, few enough to follow by eye. Class 1 responded to a campaign."""

import numpy as np

from ensemble_core.data.recipes import Rows

LETTERS = "ABCDEFGHIJKL"
FEATURES = ("visits", "days", "app")  # last month; since the last order; 1 if they have it
TABLE = np.array(
    [  # the three features, and then the class
        [6, 15, 1, 1],
        [1, 50, 0, 0],
        [3, 10, 1, 1],
        [8, 55, 1, 0],
        [2, 20, 0, 0],
        [9, 10, 1, 1],
        [4, 55, 0, 0],
        [7, 45, 1, 1],
        [5, 30, 0, 0],
        [8, 25, 0, 1],
        [3, 40, 1, 0],
        [6, 35, 0, 1],
    ]
)
TWELVE = Rows(TABLE[:, :3].astype(float), TABLE[:, 3])
ON_A_PLANE = Rows(TWELVE.X[:, :2], TWELVE.y)  # visits across, and days upwards
CORNERS = (np.array([0.0, 0.0]), np.array([10.0, 65.0]))  # of that plane
