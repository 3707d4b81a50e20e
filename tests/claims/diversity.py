from tests.app.visiting import figures


def clones(app):
    shown = figures(app)
    assert shown["Gain (percentage points)"] == "+0.0"
    assert shown["Error of the average"] == shown["Error of one tree"]


def poor(app):
    shown = figures(app)
    assert 0.4 <= float(shown["One juror's accuracy"]) < 0.5
    assert float(shown["Majority's accuracy"]) < 0.05


def stumps(app):
    shown = figures(app)
    assert float(shown["Bias²"]) > 3 * float(shown["Variance"])


BREAKS = {"clones": clones, "poor": poor, "stumps": stumps}
WIN = [{"correlation": 0.02, "n_estimators": 31}]
MISSES = {
    "correlated": {"n_estimators": 101},
    "modest": {"n_estimators": 101, "correlation": 0.02, "skill": 0.7},
    "majority": {"n_estimators": 101, "correlation": 0.05},
}
STATES = [{}, {"view": "samples", "seen": "all", "skill": 0.45, "correlation": 0.9}]
SCRIPTS = [{"seed": 3, "n_estimators": 3, "correlation": 0.1}]
EDITS = {}
