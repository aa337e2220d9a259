"""The form that sets up a comparison, to and from a study's settings."""

from collections.abc import Mapping
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict

from tutor.errors import TutorError
from tutor.lab.comparison.study import USUAL_SWEEPS, usual_matchers
from tutor.lab.workspace.columns import ColumnGuesses
from tutor.lsa.settings import DEFAULT_SETTINGS
from tutor.web.forms import typed
from tutor.web.lab.fields import column_values, picked_columns

USES = {
    "": "No other use",
    "raters": "A rater’s ratings",
    "outside": "Scores that compete",
    "group_by": "Results by its values",
    "split": "Train or test",
}
MATCHERS = {
    "semantic": "a trained model; the most accurate and the slowest",
    "lexical": "word alignment and LSA",
    "lsa": "latent semantic analysis, as in Wiemer-Hastings’s 1999 paper",
    "vectors": "LSA’s vectors without the SVD",
    "keyword-weighted": "shared words, the rare ones counting more",
    "keyword": "shared words",
    "llm": "this site’s language model, to which the answers are sent",
}
SWEEPS = {
    "dimensions": "Dimensions of the space",
    "corpus": "Size of the corpus",
    "weighting": "Term weighting",
    "stemming": "Stemming",
    "marks": "Number of marks to learn from",
}


def form_values(
    title: str, settings: Mapping[str, Any], questions: ColumnGuesses | None, answers: ColumnGuesses
) -> MultiDict[str, str]:
    space = settings.get("space_settings", {})
    form: MultiDict[str, str] = MultiDict(column_values(questions, answers, settings))
    form["title"] = title
    form["low"], form["high"] = map(str, settings.get("scale") or ("", ""))
    form["labels"] = ", ".join(settings.get("labels", ()))
    form["dims"] = str(space.get("dims", DEFAULT_SETTINGS.dims))
    form["weighting"] = space.get("weighting", DEFAULT_SETTINGS.weighting)
    form["stem"] = "on" if space.get("stem") else ""
    form["seed"] = str(settings.get("seed", 0))
    form.setlist("matchers", settings.get("matchers", usual_matchers()))
    form.setlist("sweeps", settings.get("sweeps", ()))

    chosen = {"raters": answers.likely_raters, **settings, "split": [settings.get("split")]}
    groups = {rater: name for name, raters in settings.get("rater_groups", {}).items() for rater in raters}
    for at, column in enumerate(answers.names):
        form[f"use.{at}"] = next((use for use in USES if column in chosen.get(use, ())), "")
        form[f"group.{at}"] = groups.get(column, "")
    return form


def typed_settings(questions: ColumnGuesses | None, answers: ColumnGuesses) -> dict[str, Any]:
    columns = picked_columns(questions)
    used: dict[str, list[str]] = {use: [] for use in USES}
    groups: dict[str, list[str]] = {}
    for at, column in enumerate(answers.names):
        use, group = typed(f"use.{at}"), " ".join(typed(f"group.{at}").split())
        used.get(use, []).append(column)
        if group and use == "raters":
            name = next((each for each in groups if each.casefold() == group.casefold()), group)
            groups.setdefault(name, []).append(column)
    if not used["raters"]:
        raise TutorError("Choose at least one column as a rater’s ratings.")
    if len(used["split"]) > 1:
        raise TutorError("Only one column can say train or test.")
    return {
        "title": typed("title"),
        **columns,
        **{use: used[use] for use in ("raters", "outside", "group_by")},
        "split": next(iter(used["split"]), None),
        "rater_groups": groups,
        "scale": _scale(),
        "labels": [each.strip() for each in typed("labels").split(",") if each.strip()],
        "matchers": request.form.getlist("matchers"),
        "sweeps": {
            name: list(USUAL_SWEEPS[name]) for name in SWEEPS if name in request.form.getlist("sweeps")
        },
        "space_settings": {
            "dims": typed("dims") or DEFAULT_SETTINGS.dims,
            "weighting": typed("weighting") or DEFAULT_SETTINGS.weighting,
            "stem": bool(typed("stem")),
        },
        "seed": typed("seed") or 0,
    }


def _scale() -> list[str] | None:
    ends = [typed("low").strip(), typed("high").strip()]
    if any(ends) and not all(ends):
        raise TutorError("Give both ends of the scale, or neither.")
    return ends if all(ends) else None
