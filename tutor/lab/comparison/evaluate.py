"""Run a study: score the answers with each matcher, and compare the scores with the ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

from tutor.files.corpus import bundled_files, read_corpus
from tutor.files.tables import Cell
from tutor.lab import metrics
from tutor.lab.comparison.agreement import agreement
from tutor.lab.comparison.breakdowns import by_length, by_value
from tutor.lab.comparison.contenders import ComparedMatcher, baselines, outside_prediction
from tutor.lab.comparison.differences import differences
from tutor.lab.comparison.disagreements import disagreements
from tutor.lab.comparison.humans import RaterPanel
from tutor.lab.comparison.notes import data_summary, notes, on_direction, on_raters
from tutor.lab.comparison.predictions import Prediction
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.comparison.record import StudyRecord, corpus_digest, digest, software_versions
from tutor.lab.comparison.results import Breakdown, ContenderResult, Curve, Disagreement, Findings
from tutor.lab.comparison.study import MAJORITY_BASELINE, Study
from tutor.lab.comparison.study_data import StudyData, read_study_data
from tutor.lab.comparison.suggestions import with_sound_suggestions
from tutor.lab.comparison.sweeps import Sweeper
from tutor.lab.dataset import InputFile
from tutor.lab.scoring import check_one_source
from tutor.lsa.build import build_space
from tutor.lsa.cache import space_of
from tutor.lsa.space import Space
from tutor.lsa.store import load_space
from tutor.matchers.llm import usage_of
from tutor.matchers.registry import matcher_class
from tutor.progress import Progress, no_progress


@dataclass(frozen=True)
class Evaluation:
    """This holds everything that running a study produces."""

    findings: Findings
    record: StudyRecord
    scores: dict[str, list[Cell]]
    """These columns give each rated answer's line in the table, its mean rating and its scores."""


def evaluate(
    study: Study,
    progress: Progress = no_progress,
    *,
    same_data_as: StudyRecord | None = None,
    cache: bool = True,
) -> Evaluation:
    """Score a study's answers with each of its matchers, and measure how well each agrees with the raters.

    The design is that of Wiemer-Hastings (1999), except that each answer's threshold and scale are chosen on
    other questions. Intervals come from a bootstrap over questions. Bad input is refused before any long
    work.

    Args:
        study: The tables, the matchers and the other settings.
        progress: A function that is called with the current stage and the share of it that is done. If it
            raises, the run stops.
        same_data_as: The record of an earlier run, whose hashes the data must have.
        cache: Whether to keep the space on disk for the next run. A space holds the text of its corpus.

    Returns:
        The `findings`, the `record` that repeats the run, and each answer's `scores`. Give the whole to
        `write_report`.

    Example:
        >>> from tutor.lab.comparison.study import Study
        >>> from tutor.lab.example import example_files
        >>> questions, answers = example_files()["questions.yaml"], example_files()["answers.csv"]
        >>> study = Study(questions=questions, answers=answers, matchers=["keyword"])
        >>> r = evaluate(study).findings.result("keyword").pearson
        >>> round(r.value, 1), r.low < r.value < r.high
        (0.6, True)
    """
    check_one_source(study.corpus, study.space)
    for name in study.matchers:
        matcher_class(name)
    progress("Reading the tables", 0)
    questions, answers = InputFile.of(study.questions), InputFile.of(study.answers)
    data = read_study_data(study, questions, answers)
    outside = [outside_prediction(column, data) for column in study.outside]

    space, paragraphs = _space(study, data.questions.documents(), cache, progress)
    hashes = {"questions": digest(questions.data), "answers": digest(answers.data)}
    hashes |= {"space": space.id} if study.space else {"corpus": corpus_digest(paragraphs)}
    if same_data_as:
        same_data_as.check_data(hashes)

    matchers = [ComparedMatcher.of(name, space, data.answers) for name in study.matchers]
    predictions, curves, worst = _run_all(matchers, data, progress)
    predictions += outside + baselines(data)
    panel = RaterPanel(data.rated, data.rater_groups)
    rivals = [each for each in predictions if each.contender.name != MAJORITY_BASELINE]
    humans = panel.among_themselves(progress)
    results = _results(predictions, panel, data.rated, progress)
    findings = Findings(
        data=data_summary(study, data),
        notes=on_raters(humans) + on_direction(results) + notes(study, data, space, matchers, outside),
        results=results,
        humans=humans,
        curves=with_sound_suggestions(curves, results),
        differences=differences(rivals, data.rated),
        breakdowns=_breakdowns(study, data, rivals),
        sweeps=Sweeper(study, data, paragraphs, space, progress).sweeps(),
        disagreements=worst,
        usage=usage_of(each.matcher for each in matchers),
    )
    r = {f"{each.name} {each.measure}": each.pearson.value for each in findings.results}
    record = StudyRecord(study=study, hashes=hashes, versions=_versions(matchers, space.id), r=r)
    return Evaluation(findings, record, _scores(data, rivals))


def _space(study: Study, documents: list[str], cache: bool, progress: Progress) -> tuple[Space, list[str]]:
    """Return the study's space, and the paragraphs of it that came from the corpus."""
    if study.space:
        return load_space(study.space), []
    corpus, settings = study.corpus or tuple(bundled_files().values()), study.space_settings
    if cache:
        space = space_of(corpus, documents, settings, progress)
    else:
        space = build_space(read_corpus(corpus, progress) + documents, settings, progress)
    return space, [space.passages[at] for at in range(len(space.passages) - len(documents))]


def _run_all(
    matchers: Sequence[ComparedMatcher], data: StudyData, progress: Progress
) -> tuple[list[Prediction], list[Curve], list[Disagreement]]:
    """Run each matcher in turn, so that only one matcher's assessments are in memory at a time."""
    predictions, curves, worst = [], [], []
    for matcher in matchers:
        run = matcher.run(data.answers, progress)
        own = run.predictions(data.rated)
        predictions += own
        curves.append(run.compatibility.curve(data.rated))
        worst += disagreements(run, own[0].judgement, data)
    return predictions, curves, worst


def _results(
    predictions: Sequence[Prediction], panel: RaterPanel, rated: RatedAnswers, progress: Progress
) -> list[ContenderResult]:
    results = []
    for done, each in enumerate(predictions):
        progress("Resampling the questions", done / len(predictions))
        keep, _ = rated.shared(each.judgement.label)
        labels = each.judgement.label[keep].astype(int), rated.human.label[keep].astype(int)
        one_rater, gap = panel.as_a_rater(each)
        result = ContenderResult(
            **dict(each.contender),
            **dict(agreement(each.judgement, rated.human, each.names, rated)),
            confusion=metrics.confusion(*labels, len(rated.scale.classes))[0].astype(int).tolist(),
            one_rater=one_rater,
            gap_to_rater=gap,
            groups=panel.against_groups(each),
        )
        results.append(result)
    return sorted(results, key=lambda result: -result.pearson.rank)


def _breakdowns(study: Study, data: StudyData, predictions: Sequence[Prediction]) -> list[Breakdown]:
    predictions = [each for each in predictions if each.contender.measure != "verdict"]
    ids = data.question_ids
    topics = [data.questions.topics.get(question_id, "") for question_id in ids]
    columns = [(column, data.table.texts(column)) for column in study.group_by]
    columns += [("topic", topics)] * (1 < len(set(topics)) < len(set(ids))) + [("question", ids)]
    return [
        by_length(data.words, predictions, data.rated),
        *(by_value(name, values, predictions, data.rated) for name, values in columns),
    ]


def _versions(matchers: Sequence[ComparedMatcher], space_id: str) -> dict[str, str]:
    own = {
        f"{each.name} {part}": version
        for each in matchers
        for part, version in each.matcher.versions().items()
        if version != space_id
    }
    return software_versions() | {"space": space_id} | own


def _scores(data: StudyData, predictions: Sequence[Prediction]) -> dict[str, list[Cell]]:
    rated, rows = data.rated, data.table.rows
    columns: dict[str, list[Cell]] = {
        "line": [row.line for row in rows],
        "answer_id": [row.get("answer_id") for row in rows],
        "question_id": [*data.question_ids],
        "tested": rated.tested.astype(int).tolist(),
        "words": data.words.tolist(),
        "mean_rating": rated.human.value.tolist(),
    }
    for each in predictions:
        name, measure, judgement = each.contender.name, each.contender.measure, each.judgement
        if measure == "verdict":
            columns[f"{name} verdict"] = [
                "" if isnan(label) else rated.scale.classes[int(label)] for label in judgement.label
            ]
        else:
            columns[f"{name} {measure}"] = judgement.signal.tolist()
    return columns
