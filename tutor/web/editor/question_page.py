"""This page edits one question. Every button sends the whole form and gets it back, so no text is lost."""

from dataclasses import dataclass, field
from pathlib import PurePath

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.assessment.checkers.rules import rules_of
from tutor.authoring import trying
from tutor.authoring.checking import QuestionReport, check_of, run_checks
from tutor.authoring.differences import question_change
from tutor.authoring.drafting.store import model_written
from tutor.authoring.drafts import Conflict, by_id, draft_of, find_question, published_script
from tutor.authoring.identity import fingerprint, fresh_id, id_ending
from tutor.authoring.images import add_image
from tutor.authoring.merging import topic_ids
from tutor.authoring.parts import VERBS, rearranged
from tutor.authoring.questions import collides, save_question, tidied
from tutor.authoring.readiness import flaws_of
from tutor.authoring.splitting import can_split, with_idea_split, with_ideas_from
from tutor.classroom.marks import versioned_marks
from tutor.classroom.tutoring import Step
from tutor.dialogue.help import derived_help
from tutor.dialogue.wording import plain
from tutor.errors import TutorError
from tutor.script.model import Course, Question
from tutor.storage.models.courses import StoredCourse
from tutor.web.context import db, installation
from tutor.web.editor.drafting import draft_the_rest
from tutor.web.editor.outline import outline_url
from tutor.web.editor.pages import blueprint, chosen_action, own_course
from tutor.web.editor.question_form import typed_question
from tutor.web.forms import typed
from tutor.web.rules import INSTRUCTORS, allow

_SAVING = ("save", "overwrite", "keep", "leave")


@blueprint.route("/courses/<slug>/new-question", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def new_question(slug: str) -> ResponseReturnValue:
    course = own_course(slug)
    if request.method == "GET":
        blank = Question(id="", text="")
        return QuestionPage(course, blank, topic=request.args.get("topic", "")).page()
    return QuestionPage.from_form(course, "").act()


@blueprint.route("/courses/<slug>/questions/<question_id>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def question(slug: str, question_id: str) -> ResponseReturnValue:
    course = own_course(slug)
    if request.method == "POST":
        return QuestionPage.from_form(course, question_id).act()
    draft = draft_of(db(), course)
    saved, topic = find_question(draft, question_id), topic_ids(draft)[question_id]
    return QuestionPage(course, saved, fingerprint(saved), topic, topic).page()


@dataclass
class QuestionPage:
    course: StoredCourse
    question: Question
    """The question's id is blank until it is first saved."""
    began_with: str = ""
    topic: str = ""
    first_topic: str = ""
    ending: str = field(default_factory=id_ending)
    """New ids end with this. It is kept in the form, so that a form sent twice makes only one question."""
    ideal: str = ""
    focus: str = ""
    tried: Step | None = None
    checking: bool = False

    @classmethod
    def from_form(cls, course: StoredCourse, question_id: str) -> "QuestionPage":
        names = ("began_with", "topic", "first_topic", "ending", "ideal")
        began_with, topic, first_topic, ending, ideal = map(typed, names)
        return cls(course, typed_question(question_id), began_with, topic, first_topic, ending, ideal)

    def act(self) -> ResponseReturnValue:
        verb, subject = chosen_action()
        try:
            self._do(verb, subject)
            if verb == "leave":
                return redirect(self._destination(subject), 303)
        except Conflict:
            db().rollback()
            self.question, self.focus = self._named(self.question), "conflict"
            return self.page(), 409
        except TutorError as error:
            db().rollback()
            flash(str(error), "error")
            return self.page(), 422
        return self.page()

    def page(self) -> str:
        draft = draft_of(db(), self.course)
        mine, saved = tidied(self.question), by_id(draft).get(self.question.id)
        theirs = saved if saved and collides(saved, mine, self.began_with) else None
        flaws = flaws_of(self._named(mine))
        return render_template(
            "editor/question.html",
            editor=self,
            course=self.course,
            draft=draft,
            question=self.question,
            tidied=mine,
            flaws=flaws,
            splittable={each.id for each in mine.expectations if can_split(mine, each)},
            rules=rules_of(self.question),
            derived=derived_help(mine, versioned_marks(db(), self.course.id, mine).cues),
            unsaved=bool(self.ideal) or mine != tidied(saved or Question(id="", text="")),
            live=saved is not None and saved == by_id(published_script(self.course)).get(saved.id),
            conflict=theirs and (question_change(theirs, mine), fingerprint(theirs)),
            drafting_id=model_written(db(), self.course).get(self.question.id),
            kept=trying.kept_answers(db(), self.course, self.question.id),
            result=None if flaws else self._checked(draft, mine),
        )

    def _do(self, verb: str, subject: str) -> None:
        if verb in VERBS:
            self.question, self.focus = rearranged(self.question, verb, subject)
        self._take_image(asked=verb == "image")
        if verb == "split" and subject:
            self.question, self.focus = with_idea_split(self.question, subject, self.ending), "ideas"
        elif verb == "split" and not self.ideal.strip():
            raise TutorError("Paste an ideal answer first.")
        if self.ideal.strip() and verb not in VERBS:
            self.question, self.ideal = with_ideas_from(self.question, self.ideal, self.ending), ""
            self.focus = "ideas"
        if verb in _SAVING:
            self._save(overruled=subject if verb == "overwrite" else "")
        if verb == "keep":
            wanted = request.form.getlist("should_match")
            trying.keep_answer(db(), self.course, self.question, typed("tried"), wanted)
        if verb == "drop" and subject.isdecimal():
            trying.drop_answer(db(), self.course, int(subject))
        db().commit()
        self.checking = verb in (*_SAVING, "check", "drop")
        if verb == "try":
            self._try()
        elif verb in ("keep", "drop", "check"):
            self.focus = "checks"

    def _take_image(self, *, asked: bool) -> None:
        file = request.files.get("image")
        if not (file and file.filename):
            if asked:
                raise TutorError("Choose an image first.")
            return
        token = add_image(db(), self.course, file.filename, file.read())
        db().commit()
        description = plain(" ".join((typed("description") or PurePath(file.filename).stem).split()))
        text = f"{self.question.text.rstrip()}\n\n![{description}]({url_for('images.show', token=token)})"
        self.question, self.focus = self.question.model_copy(update={"text": text.lstrip()}), "text"

    def _save(self, overruled: str) -> None:
        moved_to = self.topic if self.topic != self.first_topic else ""
        seen = [self.began_with, overruled]
        self.question = save_question(db(), self.course, self._named(self.question), seen, moved_to)
        db().commit()
        self.began_with = fingerprint(self.question)
        self.topic = self.first_topic = topic_ids(draft_of(db(), self.course)).get(self.question.id, "")

    def _try(self) -> None:
        if not typed("answer").strip():
            raise TutorError("Type an answer to try.")
        draft, question = draft_of(db(), self.course), self._named(self.question)
        self.tried = trying.rehearse(installation(), db(), self.course, draft, question).respond(
            typed("answer")
        )
        self.focus = "outcome"

    def _checked(self, draft: Course, question: Question) -> QuestionReport | None:
        check = check_of(db(), self.course, draft, self._named(question))
        # A browser that runs the page's script asks for the checks afterwards, so that saving never waits.
        if self.checking and "check_later" not in request.form:
            try:
                [check] = run_checks(installation(), db(), self.course, draft, [check])
            except TutorError as error:  # A matcher that cannot be loaded must not hide the form.
                flash(f"The checks could not run. {error}", "warning")
        return check.result

    def _named(self, question: Question) -> Question:
        if question.id:
            return question
        return question.model_copy(update={"id": fresh_id(question.text, "question", self.ending)})

    def _destination(self, place: str) -> str:
        slug = self.course.slug
        if place == "new":
            flash("Saved. Here is a fresh page for the next question.", "success")
            return url_for(".new_question", slug=slug, topic=self.topic)
        if place == "draft":
            return draft_the_rest(self.course, self.question)
        if place == "play":
            return url_for(".play", slug=slug, question_id=self.question.id)
        return (
            url_for(".publish", slug=slug)
            if place == "publish"
            else outline_url(self.course, self.question.id)
        )
