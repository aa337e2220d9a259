"""Turns a typed function into a route, and all such functions into an OpenAPI description."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from importlib.metadata import version
from typing import Any, TypeVar, get_type_hints

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, TypeAdapter, ValidationError
from werkzeug.datastructures import WWWAuthenticate

from tutor.errors import TutorError
from tutor.web.api.shapes import is_branch_tag
from tutor.web.context import visitor
from tutor.web.failures import failure
from tutor.web.rules import STAFF, allow

Function = TypeVar("Function", bound=Callable[..., Any])

PROBLEMS_SHOWN = 10
_PATH_PARAMETER = re.compile(r"<int:(\w+)>")
_FAILURES = {
    "400": "The request is malformed.",
    "401": "The token is missing, unknown or revoked.",
    "403": "The token's owner is no longer on the staff.",
    "404": "There is no such record, or the token's owner may not see it.",
    "409": "The turn does not follow the dialogue's last one.",
    "413": "The body is too large.",
    "415": "The body is not JSON.",
    "422": "A value cannot be used.",
    "429": "Too many requests.",
    "503": "The database or the language model is not available. Try again.",
}

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class Failure(BaseModel):
    error: str


@dataclass(frozen=True)
class _Operation:
    method: str
    path: str
    function: Callable[..., Any]
    types: dict[str, Any]


_operations: list[_Operation] = []


def operation(method: str, path: str) -> Callable[[Function], Function]:
    """Make a function an API route. Its `body` and `query` are parsed, and its result is sent as JSON."""

    def register(function: Function) -> Function:
        types = get_type_hints(function)
        _operations.append(_Operation(method, path, function, types))
        result = TypeAdapter(types["return"])

        @wraps(function)
        def view(**arguments: Any) -> Response:
            value = function(**arguments, **_parsed(types))
            if value is None:
                return Response(status=204)
            return Response(result.dump_json(value), mimetype="application/json")

        blueprint.add_url_rule(path, view_func=allow(STAFF)(view), methods=[method])
        return function

    return register


@blueprint.before_request
def _ask_for_token() -> Response | None:
    if visitor() is not None or request.endpoint == "api.description":
        return None
    advice = "Send one from Account → API tokens in the header `Authorization: Bearer TOKEN`."
    response = failure(401, "Unauthorized", f"{_FAILURES['401']} {advice}")
    response.www_authenticate = WWWAuthenticate("bearer")
    return response


def _parsed(types: dict[str, Any]) -> dict[str, BaseModel]:
    parsed = {}
    try:
        if "query" in types:
            given = {name: each[0] if len(each) == 1 else each for name, each in request.args.lists()}
            parsed["query"] = types["query"].model_validate(given)
        if "body" in types:
            if not request.is_json:
                abort(415, "Send the body as application/json.")
            parsed["body"] = types["body"].model_validate_json(request.get_data(), strict=True)
    except ValidationError as error:
        raise TutorError("\n".join(_problems(error))) from None
    return parsed


def _problems(error: ValidationError) -> list[str]:
    """Return a line for each fault, naming the field as the caller wrote it."""
    found = error.errors()[:PROBLEMS_SHOWN]
    # Pydantic also calls a list too short when its items are invalid.
    parents = {each["loc"][:end] for each in found for end in range(len(each["loc"]))}
    return [
        f"{'.'.join(str(part) for part in each['loc'] if not is_branch_tag(part)) or 'body'}: {each['msg']}"
        for each in found
        if each["loc"] not in parents
    ]


def openapi() -> dict[str, Any]:
    used = {Failure} | {each.types.get(name, Failure) for each in _operations for name in ("body", "return")}
    references, definitions = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in sorted(used, key=str)],
        ref_template="#/components/schemas/{model}",
    )
    content = {model: {"application/json": {"schema": schema}} for (model, _), schema in references.items()}
    paths: dict[str, dict[str, Any]] = {}
    for each in _operations:
        path = f"{blueprint.url_prefix}{_PATH_PARAMETER.sub(lambda found: f'{{{found[1]}}}', each.path)}"
        paths.setdefault(path, {})[each.method.lower()] = _described(each, content)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Latent Tutor", "version": version("latent-tutor")},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(each: _Operation, content: dict[Any, Any]) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(each.function) or "").partition("\n\n")
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "integer", "minimum": 1}}
        for name in _PATH_PARAMETER.findall(each.path)
    ]
    if query := each.types.get("query"):
        schema = query.model_json_schema(union_format="primitive_type_array")
        parameters += [
            {"name": name, "in": "query", "required": name in schema.get("required", ()), "schema": field}
            for name, field in schema["properties"].items()
        ]
    returned = each.types["return"]
    success = (
        {"204": {"description": "Done."}}
        if returned is type(None)
        else {"200": {"description": "The result.", "content": content[returned]}}
    )
    failures = {code: {"description": text, "content": content[Failure]} for code, text in _FAILURES.items()}
    body = each.types.get("body")
    return {
        "operationId": each.function.__name__,
        "summary": summary,
        "description": description,
        "parameters": parameters,
        **({"requestBody": {"required": True, "content": content[body]}} if body else {}),
        "responses": success | failures,
    }
