"""Keeps daily review away from the answers to assigned questions that the student has yet to finish."""

from collections.abc import Hashable

from tutor.classroom.student.coursework import Coursework
from tutor.matchers.marks import answer_key
from tutor.script.model import Question

IDENTIFYING_WORDS = 4
"""A wording of this many words identifies its question. A shorter one, such as "25%", may answer two."""


class Embargo:
    """This recognises an unfinished assigned question in its open original, another class or a copy."""

    def __init__(self, coursework: Coursework) -> None:
        self._originals = {
            work.course.id: work.assignment.public_source_id
            for work in coursework.all_assignments
            if work.assignment and work.assignment.public_source_id
        }
        at_stake = [each for work in coursework.assignments for each in work.standings if each.is_at_stake]
        self._courses = {self.original_of(each.course.id) for each in at_stake}
        self._traits = {
            trait for each in at_stake for trait in self._traits_of(each.course.id, each.question)
        }

    def original_of(self, course_id: int) -> int:
        """Return the open course of which this one is the student's assigned copy, or else itself."""
        return self._originals.get(course_id, course_id)

    def covers(self, course_id: int, question: Question) -> bool:
        return bool(self._traits) and not self._traits.isdisjoint(self._traits_of(course_id, question))

    def covers_reading(self, course_id: int) -> bool:
        return self.original_of(course_id) in self._courses

    def _traits_of(self, course_id: int, question: Question) -> set[Hashable]:
        wordings = (text for each in question.expectations for text in each.answers)
        texts = [question.text, *(each for each in wordings if len(each.split()) >= IDENTIFYING_WORDS)]
        return {(self.original_of(course_id), question.id), *map(answer_key, texts)}
