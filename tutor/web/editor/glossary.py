"""These pages edit a course's glossary."""

from flask import request
from flask.typing import ResponseReturnValue

from tutor.authoring import glossary as defining
from tutor.authoring.drafts import Conflict
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.authoring.reading_terms import accept_terms, offered_terms
from tutor.web.context import db
from tutor.web.editor.pages import SAVED, blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.route("/courses/<slug>/glossary", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def glossary(slug: str) -> ResponseReturnValue:
    course, editing = own_course(slug), request.args.get("term", "")
    began_with = typed("began_with")

    def save() -> ResponseReturnValue:
        nonlocal began_with
        try:
            term, meaning = typed("term"), typed("meaning")
            defining.define_term(db(), course, term, meaning, replaces=editing, began_with=began_with)
        except Conflict:
            began_with = ""
            raise
        return done(SAVED, ".glossary", slug=slug)

    def page() -> str:
        status = DraftStatus.of(db(), course)
        terms = status.draft.glossary
        meaning = terms.get(editing, "")
        return course_page(
            "glossary",
            course,
            status,
            page=page_of(sorted(terms.items(), key=lambda entry: entry[0].casefold())),
            editing=editing,
            form=request.form or {"term": editing, "meaning": meaning},
            began_with=began_with or fingerprint(meaning),
        )

    return submit(save, page)


@blueprint.route("/courses/<slug>/glossary/offers", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def glossary_offers(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def accept() -> ResponseReturnValue:
        accept_terms(db(), course, set(request.form.getlist("term")))
        return done(SAVED, ".glossary_offers", slug=slug)

    def page() -> str:
        offers = page_of(offered_terms(db(), course))
        return course_page("glossary_offers", course, DraftStatus.of(db(), course), page=offers)

    return submit(accept, page)


@blueprint.post("/courses/<slug>/glossary/remove")
@allow(INSTRUCTORS)
def remove_term(slug: str) -> ResponseReturnValue:
    defining.remove_term(db(), own_course(slug), typed("term"))
    return done("Removed from the draft.", ".glossary", slug=slug)
