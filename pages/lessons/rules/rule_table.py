"""A rule ensemble's terms as a table, which holds column names and so is shown literally."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from ensemble_core.arrays import Floats
from ensemble_core.digits import significant
from ensemble_core.ensembles.rule_ensemble import RuleEnsemble
from ensemble_core.ensembles.terms import Rule
from pages.ui.literal import literal_table
from pages.ui.rule_words import RuleWords, plain_number


def rule_table(model: RuleEnsemble, X: Floats, words: RuleWords, classes: Sequence[str]) -> None:
    """The whole model. A line has no support. The style sheet expects the sentence third."""
    supports = [term(X).mean() if isinstance(term, Rule) else None for term in model.terms]
    columns = {
        "number": ["", *(str(k + 1) for k in range(len(model.terms)))],
        "weight": [plain_number(weight, sign=True) for weight in (model.intercept, *model.weights)],
        "term": [words.text("words.start"), *map(words.sentence, model.terms)],
        "support": ["–" if share is None else f"{share:.0%}" for share in (None, *supports)],
        "importance": ["–", *map(significant, model.importances)],
    }
    if classes:
        st.text(words.text("signs", negative=classes[0], positive=classes[1]))
    st.html(Path(__file__).with_suffix(".css"))
    literal_table({words.text(f"table.{name}"): cells for name, cells in columns.items()})
