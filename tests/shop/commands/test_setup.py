import socket

import pytest
from django.contrib.auth.models import User

from shop.models import Game
from tests.building import change, row_of, save, stored


@pytest.fixture(autouse=True)
def no_given_password(monkeypatch):
    monkeypatch.delenv("SHOPSMITH_ADMIN_PASSWORD", raising=False)


def test_setup_loads_the_sample_and_prints_a_random_password_once(command):
    first = command("setup", "--json").json
    assert first["loaded"] == ["academy"]
    assert User.objects.get(username="admin").check_password(first["password"])
    assert command("setup", "--json").json | {"home": ""} == {"home": "", "loaded": [], "password": None}


def test_setup_takes_the_password_from_the_environment_and_does_not_print_it(command, monkeypatch):
    monkeypatch.setenv("SHOPSMITH_ADMIN_PASSWORD", "from the environment")
    assert "from the environment" not in command("setup").out
    assert User.objects.get(username="admin").check_password("from the environment")


def test_setup_never_touches_a_game_that_exists(command, draft):
    save(draft, change("tiers", 1, price=5))
    assert command("setup", "--sample", "academy").code == 0
    assert row_of(stored(draft), "tiers", 1).price == 5


def test_setup_adds_no_sample_beside_a_team_s_own_game(command, other_draft):
    command("setup")
    assert [game.slug for game in Game.objects.all()] == ["other"]


def test_serve_names_a_busy_port_before_it_makes_a_password(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = command("serve", "--port", taken.getsockname()[1])
    assert (ran.code, "Cannot listen" in ran.error, User.objects.exists()) == (2, True, False)
