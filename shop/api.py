"""The staging API: what a channel serves, for the game's servers. It only reads. shop.script_api joins it."""

import gzip
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from ninja import Field, NinjaAPI, Query, Router, Schema, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from economy.export.image_list import exported_images
from economy.export.left_out import left_out_functions
from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.cell import cell_odds, odds_document
from economy.modules.academy.circle.offers import MOST_REROLLS, NoSuchShop, circle_of
from economy.tables.column_types.images import IMAGE_FOLDER
from economy.tables.snapshot import Snapshot
from economy.text.messages import excerpt
from shop.actions import personal_tokens
from shop.actions.tokens import digest_of, note_use
from shop.compression import accepts_gzip
from shop.images.stored import image_response, lack_of
from shop.models import Game
from shop.script_api import add_script_routes
from shop.serving import Label
from shop.serving.bundles import ARCHIVES, BUNDLES, DEFINITIONS, TABLES, Bundle, Nothing
from shop.serving.grants import Grant, grant_of

T = TypeVar("T")

_CHANNEL = "/games/{game}/channels/{channel}"
_MOST_FAULTS_TOLD = 10


class WrongToken(Exception):
    """Its holder may know why. The address that was asked for is never looked up, so it gives nothing away."""


class ChannelToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Grant:
        grant = grant_of(digest_of(token.strip()))
        asked = request.resolver_match.kwargs if request.resolver_match else {}
        if grant is None and token.startswith(personal_tokens.PREFIX):
            raise WrongToken("This is a personal token. A channel takes its own, from the Channels page.")
        if grant is None:
            raise WrongToken("This token is unknown. Copy it whole, or make a new one on the Channels page.")
        if grant.revoked:
            raise WrongToken("This token was revoked. Make a new one on the Channels page.")
        if (grant.game, grant.channel) != (asked.get("game"), asked.get("channel")):
            raise WrongToken(f"This token is for the channel {grant.channel} of {grant.game}. Check the address.")
        note_use(grant.token_id, grant.last_used_at)
        return replace(grant, for_client=True) if "client" in request.GET else grant


class GrantedRequest(HttpRequest):
    auth: Grant


class Trouble(Schema):
    detail: str


class Place(Schema):
    floor: int = Field(ge=1, description="Up to the game's last floor.")
    biome: str = Field(min_length=1, description="A biome's id, in any case.")
    arcane: bool = False


class Draw(Place):
    seed: int = Field(ge=0, le=LARGEST_SEED)
    reroll: int = Field(0, ge=0, le=MOST_REROLLS, description="Rerolls so far.")


class Offer(Schema):
    id: str
    price: int


class Offers(Schema):
    offers: list[Offer]
    reroll_cost: int


class ItemOdds(Schema):
    id: str
    weight: float
    price: int
    probability: float = Field(description="The chance, 0 to 1, of being among one shop's offers.")


class Odds(Schema):
    items: list[ItemOdds]
    slots: int
    expected_price: float | None


api = NinjaAPI(
    title="shopsmith",
    version="1",
    description="A game's server reads a channel with that channel's token, made on the Channels page or by "
    "`channel_token`. A script reads and edits drafts with a personal token, made on the page API for scripts.",
    default_router=Router(tags=["Channels"]),
    urls_namespace="api",
    auth=ChannelToken(),
    docs=Swagger(settings={"syntaxHighlight": False, "validatorUrl": None, "deepLinking": False}),
)
_TROUBLE = dict.fromkeys((400, 401, 404, 503), Trouble)


@api.exception_handler(AuthenticationError)
def _tokenless(request: HttpRequest, error: Any) -> HttpResponse:
    return _unauthorised(request, "Send this channel's token as `Authorization: Bearer TOKEN`.")


@api.exception_handler(WrongToken)
def _unauthorised(request: HttpRequest, cause: Any) -> HttpResponse:
    response = api.create_response(request, {"detail": str(cause)}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    detail = " ".join(f"{_field(each['loc'])}: {each['msg']}." for each in error.errors[:_MOST_FAULTS_TOLD])
    return api.create_response(request, {"detail": detail}, status=422)


def _field(place: tuple[object, ...]) -> str:
    """Such as `edits.0.op`. A place in the body starts with two names that are ours."""
    return excerpt(".".join(map(str, place[2:] or ["body"] if place[0] == "body" else place[-1:])))


@api.exception_handler(NoSuchShop)
def _unanswerable(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error.message)}, status=422)


@api.api_operation(["HEAD"], f"{_CHANNEL}/bundle", url_name="bundle", include_in_schema=False)
@api.get(f"{_CHANNEL}/bundle", url_name="bundle", response={200: dict[str, Any], 304: None, **_TROUBLE})
def bundle(request: GrantedRequest, game: str, channel: str) -> HttpResponse:
    """The bytes of `shop-data.json`. The `ETag` is their SHA-256 before compression; send it as
    `If-None-Match` to get a 304.

    `X-Shopsmith-Release`, or `X-Shopsmith-Draft` and `X-Shopsmith-Revision`, say what it is.
    `X-Shopsmith-Behind` counts the draft's newer revisions, which are held back because they have errors.

    A token for the client gets nothing that is server-only, here or on any other route. Nor does `?client`.
    """
    return _json_answer(request, _found(BUNDLES.get(request.auth)))


@api.get(f"{_CHANNEL}/definitions", url_name="definitions", response={200: dict[str, Any], 304: None, **_TROUBLE})
def definitions(request: GrantedRequest, game: str, channel: str) -> HttpResponse:
    """The exported tables with their definitions, from which `shopsmith pull` writes any target. `dataSha256` is the
    `ETag` of the bundle that they belong to. The rest is for `pull` alone, and may change."""
    return _json_answer(request, _found(DEFINITIONS.get(request.auth)))


def _json_answer(request: HttpRequest, served: Bundle) -> HttpResponse:
    unchanged = get_conditional_response(request, etag=f'"{served.label.sha256}"')
    return _labelled(unchanged or _whole(request, served), served.label)


@api.get(f"{_CHANNEL}/files", url_name="files", response={200: None, 304: None, **_TROUBLE})
def files(request: GrantedRequest, game: str, channel: str) -> HttpResponse:
    """A zip of the files of the game's export targets, such as its CSV tables. The headers are the bundle's, but
    the `ETag` is the zip's SHA-256."""
    served = _found(ARCHIVES.get(request.auth))
    unchanged = get_conditional_response(request, etag=f'"{served.label.sha256}"')
    return _labelled(unchanged or HttpResponse(served.zipped, "application/zip"), served.label)


@api.get(f"{_CHANNEL}/images/{{name}}", response={200: None, **_TROUBLE})
def image(request: GrantedRequest, game: str, channel: str, name: str) -> HttpResponse:
    """An image that the bundle names. An image cell holds the end of this address, such as `images/3f…9c.png`."""
    path = IMAGE_FOLDER + name
    if path not in exported_images(_found(TABLES.get(request.auth)).snapshot):
        raise HttpError(404, "What this channel serves does not name this image.")
    if (response := image_response(Game.objects.get(slug=game).pk, path)) is None:
        raise HttpError(404, str(lack_of([path])))
    return response


@api.get(f"{_CHANNEL}/offers", response={200: Offers, 403: Trouble, 422: Trouble, **_TROUBLE})
def offers(request: GrantedRequest, response: HttpResponse, game: str, channel: str, draw: Query[Draw]) -> object:
    """What one summon circle offers, exactly as the exported runtime draws it."""
    circle = circle_of(_shop(request, response))
    drawn = circle.offers(draw.floor, draw.biome, draw.seed, draw.reroll, draw.arcane)
    return {
        "offers": [{"id": offer.item.id, "price": offer.price} for offer in drawn],
        "reroll_cost": circle.reroll_cost(draw.reroll),
    }


@api.get(f"{_CHANNEL}/odds", response={200: Odds, 403: Trouble, 422: Trouble, **_TROUBLE})
def odds(request: GrantedRequest, response: HttpResponse, game: str, channel: str, place: Query[Place]) -> object:
    """Each item's exact chance of being offered on a floor, in a biome."""
    return odds_document(cell_odds(_shop(request, response), place.floor, place.biome, place.arcane))


def _shop(request: GrantedRequest, response: HttpResponse) -> Snapshot:
    served = _found(TABLES.get(request.auth))
    if "shop" not in served.snapshot.modules:
        raise HttpError(404, "What this channel serves has the shop module switched off.")
    if "generateShopOffers" in left_out_functions(served.snapshot):
        raise HttpError(403, "The offers rest on what is server-only, which the client does not get.")
    _labelled(response, served.label, etag=False)
    return served.snapshot.shipped


def _found(served: T | Nothing) -> T:
    if isinstance(served, Nothing):
        raise HttpError(404, served.reason)
    return served


def _whole(request: HttpRequest, served: Bundle) -> HttpResponse:
    """Here and not in the middleware, which would compress it for every poll and make its ETag weak."""
    if accepts_gzip(request):
        return HttpResponse(served.gzipped, "application/json", headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(served.gzipped), "application/json")


def _labelled(response: HttpResponse, label: Label, *, etag: bool = True) -> HttpResponse:
    response["Cache-Control"] = "private, no-cache"
    if etag:
        response["ETag"] = f'"{label.sha256}"'
    if label.release_number:
        response["X-Shopsmith-Release"] = label.release_number
    else:
        response["X-Shopsmith-Draft"] = quote(label.draft_name)
        response["X-Shopsmith-Revision"] = label.revision
    if label.behind:
        response["X-Shopsmith-Behind"] = label.behind
    return response


add_script_routes(api)
# Tokens guard these, not the dashboard's sign-in. The docs hold no data.
urls = api.urls
for pattern in urls[0]:
    assert pattern.callback is not None
    login_not_required(pattern.callback)
