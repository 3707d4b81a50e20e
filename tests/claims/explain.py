import re

import pyarrow as pa

from tests.app.visiting import figures, words


def twin(app):
    (lines,) = [d for d in app.get("vega_lite_chart")[1].proto.datasets if d.name == "lines"]
    curves = pa.ipc.open_stream(lines.data.data).read_pandas().groupby("series")["y"]
    rises = curves.last() - curves.first()
    assert curves.nunique()["True effect"] == 1 and rises["Mean"] > 0.5


def memorise(app):
    gain, contribution = re.search(r"(\d+)% by gain.* (\d+)% by contribution", words(app)).groups()
    assert int(gain) >= 15 and int(contribution) >= 10


def nobody(app):
    shown = figures(app)
    assert (shown["Recall"], shown["Precision"]) == ("0.000", "–")
    assert float(shown["Accuracy"]) > 0.85


BREAKS = {"twin": twin, "memorise": memorise, "nobody": nobody}
WIN = [{"threshold": 0.11}]
MISSES = {
    "data": {"data": "diabetes"},
    "noise": {"noise": 0, "threshold": 0.1},
    "recall": {},
    "precision": {"threshold": 0.02},
}
STATES = [{"feature": 3, "data": "wine", "class": 2}, {"data": "diabetes"}]
SCRIPTS = [{"n_estimators": 20, "seed": 3, "threshold": 0.2, "row": 8}]
EDITS = {}
