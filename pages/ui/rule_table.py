"""A rule ensemble's terms as a table, which holds column names and so is shown literally."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from ensemble_core.rule_ensemble import RuleEnsemble
from pages.ui.literal import literal_table
from pages.ui.rule_words import RuleWords, plain_number


def rule_table(model: RuleEnsemble, supports: Sequence[float | None], words: RuleWords) -> None:
    """A line has no support. The style sheet expects the sentence in the third column."""
    columns = {
        "number": [str(k + 1) for k in range(len(model.terms))],
        "weight": [plain_number(weight, 3, sign=True) for weight in model.weights],
        "term": [words.sentence(term) for term in model.terms],
        "support": ["–" if support is None else f"{support:.0%}" for support in supports],
        "importance": [plain_number(value, 3) for value in model.importances],
    }
    st.html(Path(__file__).with_suffix(".css"))
    literal_table({words.text(f"table.{name}"): cells for name, cells in columns.items()})
