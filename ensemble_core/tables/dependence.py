"""Evidence that a table's rows are not independent, and the split that each kind calls for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ensemble_core.arrays import Ints
from ensemble_core.tables.advice import IDENTIFIER_NAMES
from ensemble_core.tables.likeness import (
    apart_from,
    beyond_luck,
    breaks,
    group_likeness,
    is_sorted,
    neighbour_likeness,
    resemble_neighbours,
    standard_ranks,
)
from ensemble_core.tables.reading import Table
from ensemble_core.tables.values import is_named

# These name who a row is about. Even so, the rows must also be alike.
PERSON_NAMES = (
    r"\b(patient|subject|person|participant|user|customer|client|student|speaker|player|animal"
    r"|specimen|employee|member)( ?(id|no|nr|code|key|name|number|num))?$|^(id|name|pid|sid|uid)$"
    r"|氏名|名前|(患者|被験者|顧客|会員|個体|社員|学生|学籍|生徒)(名| ?id|番号|コード)?$"
)
# A model may well be meant for the same shops or countries, so these names only hint.
THING_NAMES = (
    r"\b(store|shop|school|country|state|prefecture|city|firm|company|household|family|hospital"
    r"|site|station|team|plot|batch)$|店舗?名?$|学校名?$|都道府県|市区町村|地点|企業名?$"
)
YEAR_NAMES = r"\b(year|yr|fy|jahr|année|año)$|年度|西暦|(^| |調査|暦)年$"
CLOCK_NAMES = r"\b(t|time|timestamp|date|day|week|month|period|step|year)$|時刻|日付|年月|週|日目"
PAST_NAMES = r"birth|\b(dob|born|built|founded)\b|生年|誕生|築|設立"  # not when the row arose
WORD = r"\d+|[^\W\d_]+"
FEW_CAUSES = 6  # columns
LEAST_GROUPS = 4
MANY_GROUPS = 8
LEAST_MOMENTS = 5
EVIDENCE_STRETCHES = 20  # of a large table
STRETCH_ROWS = 500


@dataclass(frozen=True)
class Split:
    kind: str = "random"  # or "groups", or "time"
    column: str | None = None  # None: by the order of the file
    words: tuple[int, int] | None = None  # the slice of a name that tells who: P07 in P07_3


def likely_splits(table: Table, target: str, columns: tuple[str, ...]) -> list[Split]:
    """The splits that the evidence calls for, the most cautious first. Empty if there is none."""
    frame = table.frame
    if len(frame) > EVIDENCE_STRETCHES * STRETCH_ROWS:
        stretches = np.array_split(np.arange(len(frame)), EVIDENCE_STRETCHES)
        frame = frame.iloc[np.concatenate([stretch[:STRETCH_ROWS] for stretch in stretches])]
    if frame[target].nunique() > 1:
        frame = frame.dropna(subset=target)
    frame = frame[~frame.duplicated()]  # duplicates are kept together under any split
    if len(frame) < 20 or not columns or frame[target].nunique(dropna=False) < 2:
        return []
    features = frame[[name for name in columns if table.kinds[name] != "date"]]
    y = frame[target]
    if y.hasnans:
        y = y.isna()  # a mark or a blank
    groups = dict(identifiers(table, frame.drop(columns=target), features, y))
    times = dict(clocks(table, frame.drop(columns=target), features, y))
    # Most cautious is the split that parts the rows whose targets are most alike.
    best = [max(found.items(), key=lambda pair: pair[1]) for found in (groups, times) if found]
    if len(best) == 2 and best[1][1] > max(best[0][1], 0) + 0.2:
        best.reverse()
    splits = [split for split, _ in best]
    has_reason = any(likeness > 0.3 for _, likeness in best)
    if not has_reason and not features.empty and resemble_neighbours(features, y):
        by_order = splits_by_order(features, y)
        return by_order + [s for s in splits if s.kind not in {b.kind for b in by_order}]
    return splits


def identifiers(
    table: Table, frame: pd.DataFrame, features: pd.DataFrame, y: pd.Series
) -> Iterator[tuple[Split, float]]:
    """Columns, or parts of names, that tell who a row is about; and how alike their targets are."""
    target_ranks = standard_ranks(y.to_frame())
    ranks = standard_ranks(features)
    ranks = apart_from(ranks, y.to_frame())
    for split in possible_identifiers(table, frame):
        name = str(split.column)
        keys = group_keys(frame[name], split.words)
        n_pairs = len(keys) - int(keys.max()) - 1
        n_groups = len(np.unique(keys[frame[name].notna()]))
        is_person = is_named(name, PERSON_NAMES) or bool(split.words)
        is_hinted = is_person or looks_like_identifier(frame[name], keys)
        if n_pairs < 10 or n_groups < (LEAST_GROUPS if is_person else MANY_GROUPS):
            continue
        in_target = float(group_likeness(target_ranks, keys)[0])
        others = group_likeness(ranks.drop(columns=name, errors="ignore"), keys)
        in_others = float(others.mean()) if len(others) else 0.0
        # Growth over the visits can hide that each animal keeps its own size.
        causes = features.drop(columns=name, errors="ignore").iloc[:, :FEW_CAUSES]
        if is_person or (is_hinted and is_measured_alike(causes, keys)):
            in_rest = group_likeness(apart_from(target_ranks, causes), keys).sum()
            is_marked = min(in_target, in_others) > beyond_luck(0.1, n_pairs)
            is_evidence = is_marked or max(in_target, in_rest) > beyond_luck(0.15, n_pairs)
        else:
            # An ordinary category moves the target too, but it does not mark the other columns.
            # Equal measurements, such as one engine's power, mark a few of them.
            is_measure = table.kinds[name] == "number" and not is_sorted(frame[name])
            least = 0.3 if is_hinted else 0.75 if is_measure else 0.4
            is_evidence = in_others > beyond_luck(least, n_pairs) and in_target > 0.3
        # A target that is the same in all of a group's rows belongs to the group, and not to them.
        is_fixed = y.groupby(keys).nunique().max() == 1 and y.nunique() > 2 and n_pairs > 30
        if is_evidence or (is_fixed and (is_hinted or in_others > beyond_luck(0.1, n_pairs))):
            # Between rivals, a name counts, and so do fewer and larger groups.
            is_called_one = is_named(name, IDENTIFIER_NAMES) and not split.words
            yield split, in_target + 0.1 * is_called_one + 0.1 * n_pairs / len(keys)


def is_measured_alike(columns: pd.DataFrame, keys: Ints) -> bool:
    """Whether each group has one row for each of the same few occasions, as in an experiment."""
    most = np.bincount(keys).max()
    return any(
        values.nunique() == most > 2 and not pd.DataFrame({0: keys, 1: values}).duplicated().any()
        for _, values in columns.items()
    )


def possible_identifiers(table: Table, frame: pd.DataFrame) -> Iterator[Split]:
    for name, values in frame.items():
        kind = table.kinds[name]
        filled = values.dropna()
        if kind == "date" or len(filled) < len(values) / 2 or is_year(name, filled):
            continue
        if kind != "number" or not (filled % 1).any():
            yield Split("groups", name)
        if kind == "text" and filled.str.len().mean() < 80:
            n_words = min(int(filled[:100].str.count(WORD).median()), 8)
            slices = [(0, stop) for stop in range(1, n_words)] + [(0, -1)]
            slices += [(at, at + 1) for at in range(1, n_words)]
            yield from (Split("groups", name, words) for words in slices if n_words > 1)


def looks_like_identifier(values: pd.Series, keys: Ints) -> bool:
    """Named like a thing, spelt like P07, or standing in blocks of equally many rows."""
    name = str(values.name)
    sizes = np.bincount(keys)
    if is_named(name, CLOCK_NAMES):
        return False
    is_text = not pd.api.types.is_numeric_dtype(values)
    is_code = is_text and values.dropna().str.fullmatch(r"\D{0,12}\d+").all()
    is_in_blocks = len(sizes) == 1 + np.count_nonzero(np.diff(keys)) >= MANY_GROUPS
    is_planned = is_in_blocks and np.mean(sizes == sizes.max()) >= 0.8
    return bool(is_named(name, f"{IDENTIFIER_NAMES}|{THING_NAMES}") or is_code or is_planned)


def stem_of(name: str, words: tuple[int, int]) -> str:
    found = list(re.finditer(WORD, name))[slice(*words)]
    return name[found[0].start() : found[-1].end()] if found else name


def group_keys(values: pd.Series, words: tuple[int, int] | None) -> Ints:
    """Each row's group, from 0. A row with a blank is a group of its own."""
    if words:
        values = values.map(lambda name: stem_of(name, words), na_action="ignore")
    keys = pd.factorize(values, sort=True)[0]
    return np.where(keys < 0, keys.max() + np.cumsum(keys < 0), keys)


def is_year(name: str, values: pd.Series) -> bool:
    is_number = pd.api.types.is_numeric_dtype(values)
    return (
        is_number and is_named(name, YEAR_NAMES) and bool(values.dropna().between(1800, 2200).all())
    )


def clocks(
    table: Table, frame: pd.DataFrame, features: pd.DataFrame, y: pd.Series
) -> Iterator[tuple[Split, float]]:
    """Columns that tell when a row arose, and how alike the targets are from one to the next."""
    for place, (name, values) in enumerate(frame.items()):
        is_usable = values.nunique() >= LEAST_MOMENTS and values.count() >= 0.8 * len(values)
        if (
            not is_usable
            or table.kinds[name] not in ("date", "number")
            or is_named(name, PAST_NAMES)
        ):
            continue
        is_calendar = table.kinds[name] == "date" or is_year(name, values)
        if not (is_calendar or is_named(name, CLOCK_NAMES)):
            continue
        order = values.dropna().sample(frac=1, random_state=0).sort_values(kind="stable").index
        steps = np.diff(values[order])
        is_regular = not is_calendar and 0 < steps.max() < 1.5 * steps.min()
        if is_calendar or is_regular or resemble_neighbours(features.loc[order], y[order]):
            likeness = neighbour_likeness(standard_ranks(y[order].to_frame())).sum()
            # Between rivals, the finer clock counts, and so does the earlier column.
            yield Split("time", name), likeness + 0.1 * values.nunique() / len(y) - 0.005 * place


def splits_by_order(features: pd.DataFrame, y: pd.Series) -> list[Split]:
    """Stretches of rows suit things that follow each other. They would leak where things drift."""
    stretches = Split("groups")
    later = Split("time")
    if is_sorted(y) and y.nunique() <= len(y) / 3:
        return [stretches]
    if breaks(features)[1].sum() < LEAST_MOMENTS:
        return [later]
    means = standard_ranks(y.to_frame()).groupby(stretch_keys(features)).mean()
    drifts = (neighbour_likeness(standard_ranks(means)) > 0.4).any() and not is_sorted(y)
    return [later, stretches] if drifts else [stretches, later]


def stretch_keys(features: pd.DataFrame) -> Ints:
    """Each row's stretch of neighbours. A stretch ends where the rows change most."""
    rows, is_clear = breaks(features)
    starts = rows[is_clear] if is_clear.sum() >= LEAST_MOMENTS else rows
    return np.searchsorted(starts, np.arange(len(features)), side="right")


def units_of(frame: pd.DataFrame, columns: tuple[str, ...], split: Split) -> Ints:
    """Each row's group, or its moment."""
    if split.column:
        return group_keys(frame[split.column], split.words)
    if split.kind == "groups":
        return stretch_keys(frame[list(columns)].select_dtypes(exclude="datetime"))
    return np.arange(len(frame))
