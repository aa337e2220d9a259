"""The courses, tables and corpora of the scale benchmark, made to any size from real text."""

import csv
import random
import re
from itertools import cycle, islice

from benchmarks.load_course import read_course
from tutor.script.model import Course, Expectation, Question, Settings, Topic

SLUG = "scale"
QUESTIONS_A_TOPIC = 12


class Material:
    def __init__(self, data):
        self.data = data
        script, self._answers = read_course(data)
        self._questions = sorted(script.questions, key=lambda question: -len(self._answers[question.id]))

    def script(self, size, matcher="lexical"):
        """Past the real questions, they come round again under other ids."""
        questions = [
            question.model_copy(update={"id": f"q{number}"})
            for number, question in enumerate(islice(cycle(self._questions), size))
        ]
        return course_of(questions, matcher)

    def answers(self, question_number, count):
        """Past the question's real answers, two of them are joined, so that no cache of whole texts helps."""
        real = self._answers[self._questions[question_number % len(self._questions)].id]
        generator, texts = random.Random(question_number), dict.fromkeys(real[:count])
        while len(texts) < count:
            texts[" ".join(generator.choices(real, k=2 if len(real) ** 2 > 2 * count else 4))] = None
        return list(texts)

    def long_turns(self, characters):
        """Yields turns of this length, each made of answers that no earlier one has."""
        texts = iter(self.answers(0, 5000))
        while True:
            yield " ".join(islice(texts, characters // 25))[:characters]

    @property
    def textbooks(self):
        return sorted((self.data / "corpora" / "general").glob("*.txt"))

    def book(self, characters):
        texts = (path.read_text(encoding="utf-8") for path in self.textbooks)
        return "\n\n".join(texts)[:characters]

    def sentences(self):
        """Thousands of different plain sentences from the textbooks, shuffled."""
        text = " ".join(path.read_text(encoding="utf-8")[:500_000] for path in self.textbooks)
        found = list(dict.fromkeys(plain_sentences(text)))
        random.Random(0).shuffle(found)
        return found

    def write_corpus(self, folder, copies):
        """Each copy of six textbooks respells the words with a v in its own way, so the vocabulary grows."""
        folder.mkdir()
        for path in self.textbooks[:6]:
            text = path.read_text(encoding="utf-8")
            for copy in range(copies):
                respelt = text.replace("v", "v" + "abcdefghij"[copy]) if copy else text
                (folder / f"{copy}-{path.name}").write_text(respelt, encoding="utf-8")
        return folder


def course_of(questions, matcher="lexical"):
    topics = [
        Topic(id=f"t{start}", questions=tuple(questions[start : start + QUESTIONS_A_TOPIC]))
        for start in range(0, len(questions), QUESTIONS_A_TOPIC)
    ]
    return Course(course=SLUG, title="Scale", settings=Settings(matcher=matcher), topics=tuple(topics))


def bare_question(question_id, text, model_answer):
    return Question(id=question_id, text=text, expectations=(Expectation(id="e", answers=(model_answer,)),))


def plain_sentences(text):
    return re.findall(r"(?<=\. )[A-Z][a-z ,]{50,130}\.", text)


def question_on(sentence):
    return f"Why is it that {sentence.lower()[:-1]}?"


def write_csv(path, columns, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *rows])
    return path
