"""What these pages share: reading a posted form, and showing why it was refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse

from economy.changes import Refused
from shop.actions.permissions import role_in
from shop.models import Draft, Role
from shop.versions import NoSuchVersion
from shop.views.base import Request, render_page


def posted_number(request: Request, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError:
        raise BadRequest(f"{name} must be a number") from None


@contextmanager
def refusals_into(problems: list[object]) -> Iterator[None]:
    """A refusal ends the block and is added to `problems`, for a page that shows its form again."""
    try:
        yield
    except Refused as refused:
        problems += [problem.message for problem in refused.problems]
    except ValidationError as invalid:
        problems += invalid.messages
    except NoSuchVersion as unknown:
        problems.append(unknown.message)


@contextmanager
def refusals_as_messages(request: Request) -> Iterator[None]:
    """The same for a button, which has no input to keep."""
    problems: list[object] = []
    with refusals_into(problems):
        yield
    for problem in problems:
        messages.error(request, str(problem))


def shipping_page(
    request: Request, draft: Draft, template: str, context: dict[str, Any], partial: str | None = None
) -> HttpResponse:
    """With `problems` in the context, the status is 409."""
    role = role_in(request.user, draft.game) or Role.VIEWER
    roles = {"may_publish": role >= Role.PUBLISHER, "may_manage": role >= Role.ADMIN}
    status = 409 if context.get("problems") else 200
    return render_page(request, draft, template, roles | context, partial=partial, status=status)
