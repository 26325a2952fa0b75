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
from spieltisch.web.render.templates import page
from spieltisch.web.visitor import Visitor

BY_STATUS = {
    404: (Code.not_found, Phrase("There is nothing at this address.")),
    405: (Code.wrong_method, Phrase("This address does not take that method.")),
}
UNREADABLE = (Code.bad_request, Phrase("The request's body cannot be read."))


def error_response(connection: HTTPConnection, error: InputError) -> Response:
    visitor = Visitor(connection)
    code = error.code if isinstance(error, TableError) else Code.bad_request
    message = printable(visitor.words.phrase(error.phrase))
    if "text/html" in connection.headers.get("accept", "") and not connection.scope["path"].startswith(
        "/api/"
    ):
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
        error = TableError(Code.bad_request, Phrase("{place}: {problem}.", place=place, problem=first["msg"]))
    elif isinstance(error, HTTPException):
        error = TableError(*BY_STATUS.get(error.status_code, UNREADABLE))
    assert isinstance(error, InputError)
    return error_response(connection, error)


def add_error_handlers(app: FastAPI) -> None:
    for kind in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _handle)
