"""How much a word's meaning owes to the S documents that hold it, and how much to all T documents.

Each stem is replaced by a nonsense word in S of its documents, and the synonym test is taken on the nonsense
word in a space built from T documents. The samples of documents are nested, and all keep every document
that holds a word of the items being tested, so a larger T adds only text that never mentions them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean, geometric_mean, median
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tutor.errors import TutorError
from tutor.lab.spaces.word_tests import ItemResult, SynonymItem, synonym_test
from tutor.lsa.build import MIN_DOCUMENTS, count_words, space_from_counts
from tutor.lsa.passages import Passages
from tutor.lsa.space import Space
from tutor.progress import Progress, no_progress

CONTEXTS = (2, 4, 8, 16, 32)
CORPUS_SHARES = (1 / 12, 1 / 6, 1 / 3, 2 / 3, 1)
"""By default, the totals T are these shares of the corpus, which are about the paper's."""
_MIN_SET_ITEMS = 4
"""At least this many items must fit in the smallest sample together, so their words must be rare."""

Positions = NDArray[np.integer]
Average = Literal["mean", "median"]
AVERAGES: tuple[Average, ...] = ("mean", "median")
"""Both averages over items are given, since one item with near-equal distractors can rule a mean of z."""


@dataclass(frozen=True, slots=True)
class LearningTrial:
    """This is one item in one cell of the grid."""

    total: int
    contexts: int
    achieved: int
    """This many documents got the nonsense word. It is under `contexts` if the stem is in fewer."""
    stem: str
    credit: float
    z: float | None


@dataclass(frozen=True, slots=True)
class GridCell:
    """This holds the averages over the items for one total T and one number of contexts S."""

    total: int
    contexts: int
    achieved: float
    """This is the geometric mean over items, since the model is linear in its logarithm."""
    items: int
    accuracy: float
    mean_z: float
    median_z: float

    def z(self, average: Average) -> float:
        return self.mean_z if average == "mean" else self.median_z


def learning_trials(
    space: Space,
    items: Sequence[SynonymItem],
    *,
    totals: Sequence[int] = (),
    contexts: Sequence[int] = CONTEXTS,
    sets: int = 4,
    seed: int = 0,
    progress: Progress = no_progress,
) -> list[LearningTrial]:
    """Rebuild the space, with its own corpus and settings, for each set of items and each T and S."""
    documents = [space.passages[number] for number in range(len(space.passages))]
    totals = sorted(set(totals or [max(round(share * len(documents)), 1) for share in CORPUS_SHARES]))
    contexts = sorted(set(contexts))
    _check_design(totals, contexts, len(documents))
    random = np.random.default_rng(seed)
    item_sets = _item_sets(space, items, totals[0], contexts[-1] // 2, random)[:sets]
    words, counts = count_words(documents, space.settings, progress)
    row_of = {word: row for row, word in enumerate(words)}
    trials: list[LearningTrial] = []
    for number, chosen in enumerate(item_sets):
        stems = [row_of[space.terms[space.rows(item.stem)[0]]] for item in chosen]
        renamed = [replace(item, stem=f"0nonsense{at}x0") for at, item in enumerate(chosen)]
        vocabulary = [*words, *(item.stem for item in renamed)]
        places = [random.permutation(np.arange(counts.indptr[row], counts.indptr[row + 1])) for row in stems]
        order = _kept_first(
            set().union(*(_documents(space, item) for item in chosen)), len(documents), random
        )
        for done, (size, total) in enumerate(product(contexts, totals)):
            progress("Building spaces", (number + done / (len(contexts) * len(totals))) / len(item_sets))
            sample, moved = np.sort(order[:total]), [own[:size] for own in places]
            passages = Passages.of([documents[at] for at in sample])
            built = space_from_counts(vocabulary, _moved(counts, moved)[:, sample], passages, space.settings)
            trials += _trials(total, size, chosen, moved, synonym_test(built, renamed).items)
    return trials


def grid_cells(trials: Sequence[LearningTrial]) -> list[GridCell]:
    """Average the trials for each T and S, over the items that have a z."""
    groups: dict[tuple[int, int], list[LearningTrial]] = defaultdict(list)
    for trial in trials:
        if trial.z is not None:
            groups[trial.total, trial.contexts].append(trial)
    cells = []
    for (total, contexts), own in sorted(groups.items()):
        zs = [trial.z for trial in own if trial.z is not None]
        achieved, accuracy = geometric_mean(t.achieved for t in own), fmean(t.credit for t in own)
        cells.append(GridCell(total, contexts, achieved, len(own), accuracy, fmean(zs), median(zs)))
    return cells


def _check_design(totals: Sequence[int], contexts: Sequence[int], documents: int) -> None:
    if len(totals) < 2 or len(contexts) < 2:
        raise TutorError("The grid needs at least two totals and two numbers of contexts.")
    if totals[-1] > documents:
        raise TutorError(f"The corpus has {documents:,} documents, so a total cannot be {totals[-1]:,}.")
    if contexts[0] < MIN_DOCUMENTS:
        raise TutorError(f"A word needs {MIN_DOCUMENTS} contexts or more to be a term.")


def _rows(space: Space, item: SynonymItem) -> list[list[int]]:
    return [space.rows(word) for word in (item.stem, item.answer, *item.distractors)]


def _documents(space: Space, item: SynonymItem) -> set[int]:
    return set(space.matrix[[row for (row,) in _rows(space, item)]].indices.tolist())


def _item_sets(
    space: Space, items: Sequence[SynonymItem], room: int, least_contexts: int, random: np.random.Generator
) -> list[list[SynonymItem]]:
    """Group the items, fullest set first, so that a set shares no word and its documents fit in `room`."""
    frequency = np.diff(space.matrix.indptr)
    sets: list[tuple[list[SynonymItem], set[int], set[int]]] = []
    for item in (items[at] for at in random.permutation(len(items))):
        rows = _rows(space, item)
        if len(rows) < 4 or any(len(own) != 1 for own in rows) or frequency[rows[0][0]] < least_contexts:
            continue
        words, documents = {row for (row,) in rows}, _documents(space, item)
        if len(words) < len(rows) or len(documents) > room / _MIN_SET_ITEMS:
            continue
        for chosen, their_words, their_documents in sets:
            if words.isdisjoint(their_words) and len(documents | their_documents) <= room:
                chosen.append(item)
                their_words |= words
                their_documents |= documents
                break
        else:
            sets.append(([item], words, documents))
    if not sets:
        raise TutorError(
            f"No item suits this corpus. One needs three or more choices, all known, a stem in "
            f"{least_contexts} documents or more, and its words in at most {room // _MIN_SET_ITEMS} "
            "documents. Try fewer contexts, a larger smallest total or a larger corpus."
        )
    return sorted((chosen for chosen, _, _ in sets), key=len, reverse=True)


def _kept_first(kept: set[int], documents: int, random: np.random.Generator) -> Positions:
    first = np.array(sorted(kept))
    return np.concatenate([first, random.permutation(np.setdiff1d(np.arange(documents), first))])


def _moved(counts: sparse.csr_array, cells: Sequence[Positions]) -> sparse.csr_array:
    """Return the counts with each group of stored cells moved to a new row of its own."""
    entries = counts.tocoo(copy=True)
    for number, own in enumerate(cells):
        entries.row[own] = counts.shape[0] + number
    shape = counts.shape[0] + len(cells), counts.shape[1]
    return sparse.csr_array((entries.data, (entries.row, entries.col)), shape=shape)


def _trials(
    total: int,
    contexts: int,
    items: Sequence[SynonymItem],
    cells: Sequence[Positions],
    results: Sequence[ItemResult],
) -> Iterator[LearningTrial]:
    for item, own, result in zip(items, cells, results, strict=True):
        yield LearningTrial(total, contexts, len(own), item.stem, result.credit, result.z)
