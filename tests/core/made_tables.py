"""Invented tables of each kind that a learner brings. Each function draws one from a seed."""

import numpy as np
import pandas as pd

from ensemble_core.data.folds import folds_of
from ensemble_core.ensembles import fold_scores
from ensemble_core.tables import read_table
from ensemble_core.tables.choices import Choices
from pages.own_table import contenders as compare


def guessed(frame, index=False):
    return Choices.guessed(read_table(frame.to_csv(index=index).encode(), "table.csv"))


def cases_from(frame):
    cases, remarks = guessed(frame).outcome
    assert cases, remarks
    return cases


def results(cases, names, settings=compare.DEFAULTS):
    folds, n_classes = folds_of(cases, settings.seed), len(cases.class_names)
    return {
        name: [
            fold_scores.scored(cases, *compare.entry(name, settings, n_classes), f) for f in folds
        ]
        for name in dict.fromkeys([*compare.baselines(cases), *names])
    }


def measures(values):
    return pd.DataFrame(np.round(values, 3)).add_prefix("m")


def as_target(rng, values):
    """A number, or two or three classes."""
    n_classes = rng.choice([0, 2, 3])
    if not n_classes:
        return np.round(values, 3)
    return np.array(list("abc"))[pd.qcut(values, n_classes, labels=False)]


def independent(seed):
    """Measures, counts and categories that bear on each other and the target; sorted or not."""
    rng = np.random.default_rng(seed)
    n_rows, width = rng.choice([40, 100, 300, 1500]), rng.integers(2, 8)
    shared = rng.normal(size=(n_rows, 1)) * rng.choice([0, 1, 3])
    frame = measures(shared + rng.normal(size=(n_rows, width)))
    kinds = rng.integers(0, rng.choice([3, 6, 12, 25]), n_rows)
    extras = {
        "age": np.round(45 + 10 * frame.m0 / frame.m0.std()),
        "colour": np.array(list("abcdefghijklmnopqrstuvwxyz"))[kinds],
        "rooms": rng.integers(1, 6, n_rows),
        "time": rng.integers(1, 90, n_rows),
        "id": [f"R-{number:04}" for number in rng.permutation(n_rows)],
    }
    signal = frame.m0 + frame.m1 + rng.normal(size=25)[kinds] + extras["time"] / 30
    frame = frame.assign(**{name: extras[name] for name in extras if rng.random() < 0.5})
    frame["y"] = as_target(rng, signal + rng.normal(0, rng.choice([0.1, 1, 5]), n_rows))
    keys = [[], ["y"], ["y"], ["m0"], ["y", "m1"], ["colour", "y"], ["age"]][rng.integers(7)]
    keys = [key for key in keys if key in frame]
    return frame.sort_values(keys, ascending=bool(rng.integers(2))) if keys else frame


GROUP_SIGNS = ["named", "number", "stem", "code", "plain_name", "order", "sorted_order"]


def grouped(seed, sign=None, effect=0.0):
    """Several rows for each person. The columns tell who, and with no effect nothing more."""
    rng = np.random.default_rng(seed)
    sign, n_people = sign or GROUP_SIGNS[seed % len(GROUP_SIGNS)], rng.choice([15, 30, 60])
    usual = rng.normal(size=(n_people, rng.integers(3, 7)))
    y = as_target(rng, effect * usual[:, 0] + rng.normal(size=n_people))
    people = np.argsort(y, kind="stable") if sign == "sorted_order" else np.arange(n_people)
    who = np.repeat(people, rng.integers(4, 10, n_people))
    frame = measures(usual[who] + rng.normal(0, rng.choice([0.1, 0.3]), usual[who].shape))
    label = {
        "named": ("patient", [f"P{person}" for person in who]),
        "number": ("subjectID", 100 + who),
        "stem": ("file", [f"rec_S{person:02}_{row}.wav" for row, person in enumerate(who)]),
        "code": ("source", [f"K{person}" for person in who]),
        "plain_name": ("who", [chr(65 + person % 26) + "aiu"[person // 26] for person in who]),
    }.get(sign)
    if not label:
        return frame.assign(y=y[who])
    frame.insert(0, *label)
    return frame.assign(y=y[who]).sample(frac=1, random_state=seed)


TIME_SIGNS = ["date", "shuffled_date", "newest_first", "day", "order"]


def drifting(seed, sign=None, effect=0.0):
    """Random walks, which with no effect have nothing to do with each other."""
    rng = np.random.default_rng(seed)
    sign, n_rows = sign or TIME_SIGNS[seed % len(TIME_SIGNS)], rng.choice([120, 300, 600])
    walks = (rng.normal(size=(n_rows, 5)) + rng.choice([0, 0.1])).cumsum(axis=0)
    y = effect * walks[:, 0] + rng.normal(size=n_rows) if effect else walks[:, 4]
    frame = measures(walks[:, :4]).assign(y=y.round(3))
    if sign == "day":
        frame.insert(0, "day", 7 * np.arange(n_rows) + 100)
    elif sign != "order":
        frame.insert(0, "when", pd.date_range("2021-01-01", periods=n_rows))
    if sign == "newest_first":
        return frame[::-1]
    return frame.sample(frac=1, random_state=seed) if sign in ("shuffled_date", "day") else frame
