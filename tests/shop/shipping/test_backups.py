import json
from zipfile import ZipFile

import pytest
from django.db import connection

from shop import snapshots
from shop.actions import backups
from shop.actions.undo import undo
from shop.models import Door
from tests.building import add, change, save
from tests.server import manage
from tests.shop.images.files import folder_of, picture
from tests.shop.shipping.steps import everything, merge, price, release, set_price, with_a_past

pytestmark = pytest.mark.django_db(transaction=True)


def rewritten(source, target, **replaced):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, replaced.get(name.partition(".")[0], bytes)(old.read(name)))
    return target


def test_everything_comes_back_by_way_of_sqlite_and_work_goes_on(draft, designer, command, tmp_path):
    """On PostgreSQL, this is a move to SQLite and from there back into PostgreSQL."""
    save(draft, add("custom_columns", name="속도", type="decimal"), change("items", "bow.basic", 속도=1e-7))
    copy = with_a_past(draft, designer)
    before, elsewhere = everything(), {"SHOPSMITH_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    assert command("backup", tmp_path / "first").code == 0
    assert manage("restore", tmp_path / "first", **elsewhere).stderr == ""
    assert manage("backup", tmp_path / "second", **elsewhere).stderr == ""
    set_price(draft, 999)

    kept = command("restore", tmp_path / "second", "--json").json["replaced"]
    assert everything() == before
    assert b"999" in ZipFile(kept).read("shop_goldprice.jsonl")
    snapshots.forget_all()
    undo(draft, author=designer, door=Door.GRID)
    assert price(draft) == 220
    merge(copy, draft)
    assert (price(draft), release(draft).number) == (260, 3)


def test_images_come_back_byte_for_byte(draft, command, tmp_path):
    command("import_images", "items", folder_of(tmp_path / "art", {"bow.basic.png": picture()}))
    before = list(draft.game.images.values_list("path", "content", "thumbnail"))
    command("backup", tmp_path / "backup")
    assert draft.game.images.all().delete()[0] == 1
    command("restore", tmp_path / "backup")
    assert list(draft.game.images.values_list("path", "content", "thumbnail")) == before


def test_a_backup_is_one_moment_and_holds_up_no_save(draft, command, tmp_path, monkeypatch):
    dump = backups._dump

    def dump_and_let_another_process_write(model, archive):
        if model._meta.label == "shop.Draft":
            assert manage("fork_draft", "meanwhile").returncode == 0
        return dump(model, archive)

    monkeypatch.setattr(backups, "_dump", dump_and_let_another_process_write)
    command("backup", tmp_path / "backup")
    tables = json.loads(ZipFile(tmp_path / "backup").read("manifest.json"))["tables"]
    assert (tables["shop_draft"]["rows"], draft.game.drafts.count()) == (1, 2)


def test_a_damaged_or_newer_backup_changes_nothing(draft, command, tmp_path):
    good, bad = tmp_path / "good", tmp_path / "bad"
    command("backup", good)
    before = everything()
    bad.write_bytes(good.read_bytes()[:-50])
    assert (command("restore", bad).code, command("restore", tmp_path / "missing").code) == (1, 2)
    assert command("backup", bad).code == 1
    dangling = rewritten(good, bad, shop_game=lambda rows: rows.replace(b"[", b"[9", 1))
    assert "Nothing was changed" in command("restore", dangling).error
    newer = rewritten(good, bad, manifest=lambda text: text.replace(b"0002_memberships", b"9999_future"))
    assert "newer shopsmith" in command("restore", newer).error
    assert everything() == before


def test_an_upgrade_backs_up_first_and_that_older_backup_can_be_restored(draft, command, settings, tmp_path):
    settings.HOME = tmp_path
    command("migrate", "axes", "0005")
    assert command("setup").code == 0
    [older] = (tmp_path / "backups").iterdir()
    migrations = json.loads(ZipFile(older).read("manifest.json"))["migrations"]
    assert len([app for app, _ in migrations if app == "axes"]) == 5
    set_price(draft, 999)
    assert command("restore", older).code == 0
    assert "axes_accessfailurelog" in connection.introspection.table_names()
    assert price(draft) == 220
