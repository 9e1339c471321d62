"""Whose token it is, and which draft and table it may name."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from economy.text.messages import excerpt
from shop import models
from shop.actions.permissions import visible_games
from shop.actions.personal_tokens import PREFIX, note_personal_use
from shop.actions.tokens import digest_of
from shop.script_api.refusals import NoOwner
from shop.versions import find_game_draft

DRAFT = "/games/{game}/drafts/{draft}"


class OwnersRequest(HttpRequest):
    auth: User


class PersonalToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> User:
        owner: User | None = super().__call__(request)
        if owner is None:
            raise NoOwner("Send a personal token as `Authorization: Bearer TOKEN`.")
        return owner

    def authenticate(self, request: HttpRequest, token: str) -> User:
        token = token.strip()
        found = models.PersonalToken.objects.select_related("owner").filter(digest=digest_of(token)).first()
        if found is None:
            cause = "This token is unknown" if token.startswith(PREFIX) else "This is not a personal token"
            raise NoOwner(f"{cause}. Make one on the page API for scripts, and copy it whole.")
        if found.revoked_at:
            raise NoOwner("This token was revoked. Make a new one on the page API for scripts.")
        if not found.owner.is_active:
            raise NoOwner("The account that owns this token is switched off.")
        note_personal_use(found)
        return found.owner


def find_draft(request: OwnersRequest, slug: str, name: str) -> models.Draft:
    if (game := visible_games(request.auth).filter(slug=slug).first()) is None:
        raise HttpError(404, f"{request.auth} is not a member of “{excerpt(slug)}”, or there is no such game.")
    return find_game_draft(game, name)
