"""How pages and downloads name the learner's model. `text` holds the comparison's words."""

from dataclasses import asdict
from typing import Any

from ensemble_core.data.coders import BLANK
from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import Recipe, metric_of
from ensemble_core.methods import METHODS
from pages.own_table.contenders import TUNED
from pages.ui.text import Text


def settings_of(text: Text, recipe: Recipe) -> str:
    """Only those that the method uses."""
    values = asdict(recipe.settings)
    if recipe.method in METHODS:
        unused = {"noise", *METHODS[recipe.method].unused}
    elif recipe.method == TUNED:
        unused = {"noise"}
    else:
        unused = set(values) - ({"reg_lambda"} if recipe.method == "linear" else set())
    written = {name: text("no_limit") if v is None else f"{v:g}" for name, v in values.items()}
    return ", ".join(f"{name} = {written[name]}" for name in values if name not in unused)


def model_name(text: Text, recipe: Recipe) -> str:
    """Such as "LightGBM (n_estimators = 50, …; threshold 0.4)". It holds no text of the table's."""
    threshold = text("at_threshold", at=recipe.threshold.at) if recipe.threshold else ""
    details = "; ".join(filter(None, [settings_of(text, recipe), threshold]))
    method = text(f"method.{recipe.method}")
    return f"{method} ({details})" if details else method


def decision_rule(text: Text, cases: Cases, recipe: Recipe) -> str:
    """How a probability becomes a class. It may hold a class's name, so keep it from Markdown."""
    if not recipe.threshold:
        return text(f"rule.{metric_of(cases)}")
    name = cases.class_names[recipe.threshold.sought].replace(BLANK, text("blank"))
    return text("rule.threshold", name=name, at=recipe.threshold.at)


def model_sheet(text: Text, cases: Cases, recipe: Recipe) -> dict[str, list[Any]]:
    """For each workbook."""
    facts = {
        "method": text(f"method.{recipe.method}"),
        "settings": settings_of(text, recipe) or "–",
        "rule": decision_rule(text, cases, recipe),
        "target": cases.target,
        "training_rows": len(cases.final_fold.train),
        "split": text(f"split.{cases.split}"),
    }
    if recipe.method == TUNED:
        facts["rounds"] = text("stopped_early")
    return {
        text("table.item"): [text(f"table.{name}") for name in facts],
        text("control.model"): list(facts.values()),
    }
