"""A rule ensemble's terms as a table, which holds column names and so is shown literally."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from ensemble_core.digits import significant
from ensemble_core.ensembles.rule_ensemble import RuleEnsemble
from pages.ui.literal import literal_table
from pages.ui.rule_words import RuleWords, plain_number


def rule_table(model: RuleEnsemble, supports: Sequence[float | None], words: RuleWords) -> None:
    """The whole model. A line has no support. The style sheet expects the sentence third."""
    columns = {
        "number": ["", *(str(k + 1) for k in range(len(model.terms)))],
        "weight": [plain_number(weight, sign=True) for weight in (model.intercept, *model.weights)],
        "term": [words.text("words.start"), *map(words.sentence, model.terms)],
        "support": ["–" if share is None else f"{share:.0%}" for share in (None, *supports)],
        "importance": ["–", *map(significant, model.importances)],
    }
    st.html(Path(__file__).with_suffix(".css"))
    literal_table({words.text(f"table.{name}"): cells for name, cells in columns.items()})
