"""Every failure as one message: JSON with a stable code for programs, a page for people."""

import json

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from spieltisch.core.errors import InputError, Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.words import printable
from spieltisch.web.middleware.rate_limits import TooManyError
from spieltisch.web.middleware.root_path import route_path
from spieltisch.web.render.templates import page
from spieltisch.web.visitor import Visitor

BY_STATUS = {
    404: (Code.not_found, Phrase("There is nothing at this address.")),
    405: (Code.wrong_method, Phrase("This address does not take that method.")),
}
UNREADABLE = (Code.bad_request, Phrase("The request's body cannot be read."))
# What people are told in place of the messages for programmers.
BAD_LINK = Phrase("This link is damaged. Check that it is complete.")
BAD_PAGE = Phrase("The server did not understand this page. Reload it and try again.")
CRASH = Phrase("Something went wrong on the server. Please try again.")


def _from_program(connection: HTTPConnection) -> bool:
    return route_path(connection.scope).startswith("/api/")


def code_and_message(error: InputError, visitor: Visitor) -> tuple[Code, str]:
    code = error.code if isinstance(error, TableError) else Code.bad_request
    return code, printable(visitor.words.phrase(error.phrase))


def error_response(connection: HTTPConnection, error: InputError) -> Response:
    visitor = Visitor(connection, player=getattr(connection.state, "player", None))
    code, message = code_and_message(error, visitor)
    if "text/html" in connection.headers.get("accept", "") and not _from_program(connection):
        return page("failure.html", visitor, status=code.status, message=message)
    headers = {"www-authenticate": "Bearer"} if code.status == 401 else {}
    if isinstance(error, TooManyError):
        headers["retry-after"] = str(error.seconds)
    return Response(
        json.dumps({"code": code.name, "message": message}), code.status, headers, "application/json"
    )


async def _handle(connection: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        # FastAPI's own answer repeats the input, which need not be valid JSON itself.
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        precise = Phrase("{place}: {problem}.", place=place, problem=first["msg"])
        plain = BAD_PAGE if first["loc"][0] == "body" else BAD_LINK
        error = TableError(Code.bad_request, precise if _from_program(connection) else plain)
    elif isinstance(error, HTTPException):
        code, phrase = BY_STATUS.get(error.status_code, UNREADABLE)
        plain = BAD_PAGE if code is Code.bad_request else BY_STATUS[404][1]
        error = TableError(code, phrase if _from_program(connection) else plain)
    elif not isinstance(error, InputError):
        # Starlette raises it again after this answer, so it is still logged.
        error = TableError(Code.server_error, CRASH)
    return error_response(connection, error)


def add_error_handlers(app: FastAPI) -> None:
    for kind in (InputError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)
