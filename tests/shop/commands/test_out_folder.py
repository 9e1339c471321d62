"""What an export does to the files that are in its folder already."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings

from shop.management.base import WrongCall
from shop.management.out_folder import LIST_FILE, write_export


def contents(folder):
    """None for a folder."""
    paths = sorted(folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None for path in paths}


def test_files_of_an_earlier_export_are_removed_and_others_are_left(tmp_path):
    write_export(tmp_path, {"영웅.csv": b"1", "kept.csv": b"2", "lua/a/x.lua": b"3", "gd/x.gd": b"4"})
    mine = {"index.ts": b"// mine", "mine.csv": b"5", "gd/mine.gd": b"6"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    untouched = (tmp_path / "kept.csv").stat().st_ino
    assert write_export(tmp_path, {"kept.csv": b"2"}).left_over == ["gd/x.gd", "lua/a/x.lua", "영웅.csv"]
    assert (tmp_path / "kept.csv").stat().st_ino == untouched
    write_export(tmp_path, {})
    assert contents(tmp_path) == mine | {"gd": None}


def test_the_files_of_version_1_0_0_are_known_without_a_list(tmp_path):
    with ZipFile(settings.ROOT / "tests" / "released" / "1.0.0.zip") as archive:
        archive.extractall(tmp_path, [name for name in archive.namelist() if name.startswith("exports/academy/")])
    write_export(folder := tmp_path / "exports" / "academy", {"a.csv": b""})
    assert contents(folder).keys() == {"a.csv", LIST_FILE}


def test_an_edited_list_cannot_remove_a_file_outside(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (outside := tmp_path / "mine.txt").write_text("mine")
    (folder / "link").symlink_to(tmp_path)
    (folder / LIST_FILE).write_text(f'["../mine.txt", "{outside}", "link/mine.txt", "", "."]')
    assert write_export(folder, {}).left_over == []
    assert outside.exists()
    (folder / LIST_FILE).write_text("<<<<<<< HEAD")
    with pytest.raises(WrongCall, match="damaged"):
        write_export(folder, {})


@pytest.mark.parametrize("failing", ["write_bytes", "replace"])
def test_a_failure_on_the_way_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing):
    write_export(tmp_path, {"a.csv": b"old", "gone.csv": b"old"})
    before, real, calls = contents(tmp_path), getattr(Path, failing), []

    def third_fails(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise PermissionError(13, "Permission denied")
        return real(*arguments)

    monkeypatch.setattr(Path, failing, third_fails)
    with pytest.raises(WrongCall, match="Permission denied"):
        write_export(tmp_path, {"a.csv": b"new", "new/b.lua": b"new"})
    assert contents(tmp_path) == before


def test_the_games_own_package_json_is_not_replaced(draft, command, tmp_path):
    (tmp_path / "package.json").write_text('{"name": "my-game"}')
    ran = command("export_game", "--out", tmp_path, "--target", "csharp")
    assert (ran.code, contents(tmp_path)) == (2, {"package.json": b'{"name": "my-game"}'})
