"""How the network says no: a token for programs and a sentence for people."""

from enum import IntEnum
from http import HTTPStatus


class Fault(IntEnum):
    """Volity's codes for a call that is wrong in itself, as opposed to one that the game does not allow."""

    XML_SYNTAX = 601
    UNKNOWN_METHOD = 603
    ARGUMENT_COUNT = 604
    ARGUMENT_TYPE = 605
    ARGUMENT_VALUE = 606
    CALLER_REJECTED = 607
    INTERNAL_ERROR = 608
    WRONG_STATE = 609


class Refusal(Exception):
    """A request was turned down and nothing changed."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(
        self, token: str, message: str, *, subject: str | None = None, fault: Fault | None = None
    ) -> None:
        super().__init__(message)
        self.token = token
        self.message = message
        self.subject = subject
        self.fault = fault


class Unauthenticated(Refusal):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Refusal):
    status = HTTPStatus.FORBIDDEN


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND


class Conflict(Refusal):
    status = HTTPStatus.CONFLICT


class Unproved(Refusal):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class OverLimit(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, limit: str, message: str, retry_after: float | None = None) -> None:
        super().__init__("network.over_limit", message, subject=limit)
        self.retry_after = retry_after


def bad_value(message: str) -> Refusal:
    return Refusal("network.bad_value", message, fault=Fault.ARGUMENT_VALUE)
