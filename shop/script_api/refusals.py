"""How a script is told why not. Every answer has `detail`, one sentence for a person."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from economy.changes import Refused
from shop.management.base import WrongCall
from shop.versions import NoSuchVersion


class NoOwner(Exception):
    """The token names nobody who may be let in."""


class Declined(Exception):
    """Nothing was written. `more` joins the answer."""

    def __init__(self, status: int, detail: object, /, **more: object) -> None:
        super().__init__(str(detail))
        self.status, self.more = status, more


def answer_refusals(api: NinjaAPI) -> None:
    def answer(request: HttpRequest, status: int, detail: object, /, **more: object) -> HttpResponse:
        return api.create_response(request, {"detail": str(detail), **more}, status=status)

    @api.exception_handler(NoOwner)
    def _no_owner(request: HttpRequest, cause: Any) -> HttpResponse:
        response = answer(request, 401, cause)
        response["WWW-Authenticate"] = "Bearer"
        return response

    api.add_exception_handler(NoSuchVersion, lambda request, cause: answer(request, 404, cause))
    api.add_exception_handler(WrongCall, lambda request, cause: answer(request, 404, cause))
    api.add_exception_handler(Refused, lambda request, cause: answer(request, 422, cause))

    @api.exception_handler(Declined)
    def _declined(request: HttpRequest, cause: Any) -> HttpResponse:
        return answer(request, cause.status, cause, **cause.more)
