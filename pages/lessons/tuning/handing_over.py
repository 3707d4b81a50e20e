"""What leaves the lesson for a learner's table: its settings, and the rows for the script."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import streamlit as st

from ensemble_core.data.encoding import numbered
from ensemble_core.data.folds import Cases
from ensemble_core.libraries.tuned_lightgbm import tuning_folds
from ensemble_core.settings import Tuning
from ensemble_core.tables.preparing import OWN
from ensemble_core.tables.reading import distinct_names
from pages.lessons.tuning.experiment import blocks_of
from pages.own_table.contenders import TUNED
from pages.own_table.decisions import decisions
from pages.own_table.naming import name_the_model
from pages.own_table.uploads import Upload
from pages.ui import navigation
from pages.ui.page import Page
from pages.ui.sliders import step_label


def described(page: Page, tuning: Tuning) -> str:
    values = {name: step_label(page.text, value) for name, value in asdict(tuning).items()}
    return page.text("settings", **values)


def offer_to_keep(page: Page, upload: Upload, best: Tuning) -> None:
    """The noise slider is for experiments, so it stays out of the final model."""
    made = decisions(upload)
    kept = replace(best, noise=0.0)

    page.say("keep", settings=described(page, kept))
    with page.row():
        for name, value in (("keep", kept), ("take_back", None)):
            st.button(
                page.text(f"button.{name}"),
                f"{page.slug}.{name}",
                on_click=made.keep_tuning,
                args=(value,),
                disabled=made.tuning == value and (value is None or made.method == TUNED),
            )
    if made.tuning:
        page.notice("kept", settings=described(page, made.tuning))
    else:
        page.caption("kept.nothing")
    name_the_model(page, upload)
    with page.row():
        for slug, link in (("explain", {"data": OWN}), ("your_data", {"at": "choose"})):
            navigation.link_to(slug, query_params=link, icon=":material/arrow_forward:")


def trials_as_parquet(cases: Cases, seed: int) -> bytes:
    """The target, the inner test's blocks, each row's part in each fold, and then numbers."""
    data, _ = numbered(cases, cases.final_fold)
    rows = np.concatenate(cases.final_fold)
    blocks = np.concatenate([np.full(len(data.train.y), -1), blocks_of(cases)])
    parts = {
        f"fold_{number}": np.select([np.isin(rows, part) for part in fold], ["train", "valid"], "")
        for number, fold in enumerate(tuning_folds(cases, seed), start=1)
    }
    names = distinct_names(["target", "test_block", *parts, *data.columns])
    columns = [cases.y[rows], blocks, *parts.values(), *np.vstack([data.train.X, data.test.X]).T]
    return bytes(pd.DataFrame(dict(zip(names, columns, strict=True))).to_parquet())
