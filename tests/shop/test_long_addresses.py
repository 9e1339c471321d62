"""nginx takes 4 KB of headers in an answer, whatever a page keeps in its address."""

from hashlib import sha256

import pytest
from django.core import signing

from economy.modules.academy.hub import Hub, Stack, to_save
from shop.actions.releases import release_draft
from shop.views.modules.academy.players.playthrough import Playthrough
from tests.building import change, save, stored

HTMX = {"HX-Request": "true"}


def hoarder(stacks):
    return Playthrough(Hub(warehouse=tuple(Stack(sha256(bytes([n])).hexdigest()) for n in range(stacks))))


def header_bytes(response):
    return len(response.serialize_headers()) + len(response.cookies.output())


@pytest.mark.parametrize("stacks", [48, 240])
def test_any_player_has_a_short_address_that_a_colleague_can_open(draft, signed_in, viewer, stacks):
    save(draft, change("settings", "warehouseSlots", value=240))
    release_draft(draft, author=None)
    playthrough, move = hoarder(stacks), {"move": "wait", "hours": 1}
    response = signed_in.post(draft.url("hub_move", release=1), move | {"player": playthrough.token()}, headers=HTMX)
    assert (response.status_code, header_bytes(response) < 2000) == (200, True)
    signed_in.force_login(viewer)
    opened = signed_in.get(response["HX-Push-Url"]).context
    assert (opened["hub"], opened["hour"], opened["release"]) == (playthrough.hub, "01:00", 1)
    on_the_draft = signed_in.get(opened["on_the_draft"]).context
    assert (on_the_draft["hub"], on_the_draft["release"]) == (playthrough.hub, None)


def test_a_long_address_of_the_first_version_opens_and_is_shortened(draft, signed_in):
    hub = hoarder(48).hub
    values = {"hub": to_save(hub), "now": 0, "runs": 3, "clears": 3, "persona": "regular", "biome": "", "seed": 1}
    token = signing.Signer(salt="shopsmith.hub.1").sign_object(values | {"tab": "gold", "slot": None}, compress=True)
    shown = signed_in.get(draft.url("hub", player=token)).context
    assert (shown["hub"], len(token) > 2500, len(shown["address"]) < 100) == (hub, True, True)


def test_a_what_if_with_every_weight_turned_comes_back_whole(draft, signed_in):
    turned = {f"items.{item.uid}": item.weight + 1 for item in stored(draft).rows("items")}
    response = signed_in.get(draft.url("odds_what_if", **turned), headers=HTMX)
    assert header_bytes(response) < 2000
    again = signed_in.get(draft.url("odds_what_if") + response["HX-Replace-Url"])
    assert len(again.context["changes"]) == len(turned)


def test_repeated_fields_keep_their_order_and_blanks(draft, signed_in):
    legs = "&".join(f"leg_floors={n}&leg_biome=forest&leg_rerolls={n % 2 or ''}&leg_arcane=" for n in range(1, 21))
    response = signed_in.get(f"{draft.url('odds_climb', of='tier:2')}&{legs}", headers=HTMX)
    assert response["HX-Replace-Url"].startswith("?kept=")
    again = signed_in.get(draft.url("odds_climb") + response["HX-Replace-Url"])
    assert list(again.wsgi_request.GET.lists()) == list(response.wsgi_request.GET.lists())


def test_a_redirect_is_shortened_too(draft, signed_in):
    response = signed_in.post(draft.url("apply_costs", step6="1" * 5000), {"made_for": "an earlier draft"})
    assert header_bytes(response) < 2000
    assert signed_in.get(response["Location"]).wsgi_request.GET["step6"] == "1" * 5000


def test_an_unknown_key_is_named(draft, signed_in):
    assert "This address is cut short" in signed_in.get(draft.url("hub", kept="0" * 31)).text
