"""A row of a PostgreSQL index holds 2,704 bytes. Run these with DATABASE_URL set, too."""

import json
import random
from zipfile import ZipFile

from django.apps import apps
from django.db import models

from shop.actions.backups import back_up, restore
from shop.actions.games import create_game
from shop.models import model_of
from shop.models.rows import LONGEST_INDEXED
from tests.building import add, change, delete, save, stored

MOST_CHARACTERS = 2_704 // 4 - 16


def syllables(count):
    """Too varied for the database to compress."""
    chance = random.Random(count)
    return "".join(chr(chance.randint(ord("가"), ord("힣"))) for _ in range(count))


def test_long_keys_that_differ_only_at_their_end_are_kept_apart(draft):
    first, second, third = (syllables(5_000) + end for end in "abc")
    save(draft, *(add("accepted_warnings", finding=name, reason="r", fingerprint="f") for name in (first, second)))
    save(draft, change("accepted_warnings", second, finding=third), delete("accepted_warnings", first))
    assert [row.finding for row in stored(draft).rows("accepted_warnings")] == [third]
    assert len(model_of("accepted_warnings").objects.get().match_key) <= MOST_CHARACTERS


def test_a_backup_that_holds_a_whole_long_key_is_restored(transactional_db, tmp_path):
    name, model = syllables(5_000), model_of("accepted_warnings")
    save(create_game("game", "Game", author=None), add("accepted_warnings", finding=name, reason="r", fingerprint="f"))
    back_up(tmp_path / "new.zip")
    short, whole = (json.dumps(key).encode() for key in (model.objects.get().match_key, name))
    with ZipFile(tmp_path / "new.zip") as new, ZipFile(tmp_path / "old.zip", "w") as old:
        for member in new.namelist():
            old.writestr(member, new.read(member).replace(short, whole))
    restore(tmp_path / "old.zip")
    assert (model.objects.get().finding, len(model.objects.get().match_key)) == (name, LONGEST_INDEXED)


def test_no_index_is_over_text_that_can_outgrow_it():
    def longest(field):
        if field.name == "match_key":
            return LONGEST_INDEXED
        return field.max_length or 10**9 if isinstance(field, models.CharField | models.TextField) else 2

    too_long = []
    for meta in (model._meta for model in apps.get_app_config("shop").get_models()):
        indexes = [getattr(each, "fields", ()) for each in (*meta.constraints, *meta.indexes)]
        indexes += [*meta.unique_together, *([field.name] for field in meta.fields if field.unique or field.db_index)]
        too_long += [
            (meta.label, names)
            for names in indexes
            if sum(longest(meta.get_field(name.lstrip("-"))) for name in names) > MOST_CHARACTERS
        ]
    assert too_long == []


def test_a_failed_sign_in_with_the_longest_name_and_browser_is_recorded(client, db):
    for length in (150, 5_000):
        form = {"username": syllables(length), "password": "wrong"}
        assert (
            client.post("/login/", form, headers={"User-Agent": random.Random(1).randbytes(2_000).hex()}).status_code
            == 200
        )
    assert apps.get_model("axes", "AccessAttempt").objects.exists()
