import lightgbm
import numpy as np


def expected(losses, patience, asked, rate, slow, validation, test):
    """LightGBM's own early stopping, on a metric that reads out the table."""
    cells, means = iter(losses.ravel()), []
    found = lightgbm.cv(
        {"objective": "regression", "metric": "None", "n_jobs": 1, "verbose": -1},
        lightgbm.Dataset(np.arange(90.0)[:, None], np.arange(90.0)),
        len(losses),
        nfold=3,
        stratified=False,
        feval=lambda *_: ("table", next(cells), False),
        callbacks=[
            lambda env: means.append(env.evaluation_result_list[0][2]),
            lightgbm.early_stopping(int(patience), verbose=False),
        ],
    )
    kept = len(found["valid table-mean"])
    return {
        "mean": means[asked - 1],
        "stop": len(means),
        "kept": kept,
        "rounds": kept * round(rate / slow),
        "report": min(zip(validation, test, strict=True))[1],
    }
