"""A translator's workbook goes out and comes back, and the languages reach releases and published odds."""

import csv
import io
import json
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from economy.languages.answers import Ticket
from economy.languages.texts import texts_of
from shop.actions.samples import load_sample
from shop.models import Release
from tests.building import TRANSLATED, add, change, delete, row_of, save, stored
from tests.databases import sample_draft
from tests.economy.languages.test_following import DAGGER, ENGLISH, read, unfinished

SOURCE, TRANSLATION, STATE = 3, 4, 5
ABOUT, NAME = (DAGGER, "description"), (DAGGER, "name")


@pytest.fixture
def draft(db):
    return sample_draft(TRANSLATED)


class Sent:
    """A workbook at the translator's."""

    def __init__(self, command, path, code, *options):
        self.command, self.path = command, path
        assert command("export_translations", "--out", path, "--language", code, *options).code == 0
        self.book = load_workbook(path)
        self.rows = {(row[1].value, row[2].value): row for row in self.book[code].iter_rows(min_row=2)}

    def type(self, cell, words, column=TRANSLATION):
        self.rows[cell][column].value = words

    def back(self, *options):
        self.book.save(self.path)
        return self.command("import_translations", self.path, "--json", *options)


@pytest.fixture
def send(draft, command, tmp_path):
    return lambda code="en", *options: Sent(command, tmp_path / "texts.xlsx", code, *options)


def test_the_shipped_academy_speaks_english(db):
    assert read(stored(load_sample("academy")), *ABOUT, "en") == ENGLISH


def test_an_untouched_workbook_takes_back_nothing_that_happened_meanwhile(draft, send):
    sent = send()
    save(draft, change("items", DAGGER, name_en="Dirk", description="새 글"))
    assert sent.back().json["written"] is False
    assert (read(stored(draft), *NAME, "en"), unfinished(stored(draft))) == ("Dirk", {ABOUT: "stale"})


def test_translations_find_their_renamed_row_and_an_english_name_goes_to_its_column(draft, send):
    sent = send()
    sent.type(ABOUT, "Two\nlines")
    sent.type(NAME, "Dirk")
    sent.type(("sword.short", "name"), None)
    save(draft, change("items", DAGGER, id="dirk"))
    assert sent.back("--dry-run").json["written"] is False
    assert sent.back().json["counts"]["saved"] == 2
    game = stored(draft)
    assert (row_of(game, "items", "dirk").name_en, read(game, "dirk", "description", "en")) == ("Dirk", "Two\nlines")
    assert (len(game.rows("translations")), unfinished(game)) == (79, {})
    assert sent.back().json["written"] is False


@pytest.mark.parametrize("cell", [ABOUT, NAME])
def test_a_translation_of_a_source_that_changed_meanwhile_arrives_stale_and_can_be_confirmed(draft, send, cell):
    sent = send()
    sent.type(cell, "New")
    save(draft, change("items", DAGGER, **{cell[1]: "새 글"}))
    assert sent.back().json["counts"]["source_changed"] == 1
    assert (read(stored(draft), *cell, "en"), unfinished(stored(draft))) == ("New", {cell: "stale"})
    again = send("en", "--unfinished")
    assert list(again.rows) == [cell] and again.back().json["written"] is False
    again.type(cell, "OK", STATE)
    assert again.back().json["counts"]["confirmed"] == 1
    assert unfinished(stored(draft)) == {}


def test_a_colleagues_translation_stays_unless_the_file_is_told_to_win(draft, send):
    sent = send()
    sent.type(ABOUT, "Mine")
    save(draft, change("translations", ("en", "items", *ABOUT), text="Theirs"))
    (note,) = sent.back().json["notes"]
    assert "“Theirs”" in note["message"] and "“Mine”" in note["message"]
    assert read(stored(draft), *ABOUT, "en") == "Theirs"
    sent.back("--overwrite")
    assert read(stored(draft), *ABOUT, "en") == "Mine"


def test_rows_that_cannot_be_placed_are_listed_and_the_rest_is_saved(draft, send):
    sent = send()
    sent.type(("vfx.petals", "name"), "Petals")
    sent.type(NAME, "Typed over the source", SOURCE)
    sent.type(ABOUT, 1500)
    save(draft, delete("items", "vfx.petals"))
    answer = sent.back().json
    assert (answer["counts"]["skipped"], len(answer["notes"])) == (2, 2)
    assert read(stored(draft), *ABOUT, "en") == "1500"


@pytest.mark.parametrize("fault", ["=A1", "twice", "language"])
def test_a_bad_workbook_saves_nothing(draft, send, fault):
    sent = send()
    sent.type(NAME, "Dirk")
    sent.type(ABOUT, fault)
    if fault == "twice":
        sent.book["en"].append([cell.value and cell.value.replace("Dirk", "Knife") for cell in sent.rows[NAME]])
    if fault == "language":
        sent.book["en"]["E1"] = "translation (fr)"
    assert sent.back().code == 1
    assert read(stored(draft), *NAME, "en") == "Novice Dagger"


@pytest.mark.parametrize(("encoding", "separator"), [("cp949", ","), ("utf-16", "\t"), ("utf-8-sig", ";")])
def test_a_sheet_comes_back_as_text_with_a_title_and_its_rows_and_columns_turned(
    draft, send, command, tmp_path, encoding, separator
):
    save(draft, add("languages", code="ja"))
    sent = send("ja")
    sent.type(NAME, "短い刀")
    header, *rows = ([*reversed(row)] for row in sent.book["ja"].values)
    with (tmp_path / "back.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["번역"], [title.title() for title in header], *rows[::-1]])
    assert command("import_translations", tmp_path / "back.csv", "--json").json["counts"]["saved"] == 1
    assert read(stored(draft), *NAME, "ja") == "短い刀"


def test_the_pages_send_and_take_a_workbook_but_not_from_a_viewer(draft, signed_in, viewer):
    book = load_workbook(io.BytesIO(signed_in.get(draft.url("translator_workbook", language="en")).content))
    book["en"]["E2"] = "Anywhere"
    book.save(file := io.BytesIO())

    def post():
        file.seek(0)
        file.name = "en.xlsx"
        return signed_in.post(draft.url("translators"), {"file": file})

    assert post().context["counts"]["saved"] == 1
    assert signed_in.post(draft.url("translators")).status_code == 422
    signed_in.force_login(viewer)
    assert post().status_code == 403
    assert signed_in.post(draft.url("save_translation")).status_code == 403


def test_an_emptied_box_takes_the_translation_away_and_a_deleted_text_keeps_what_was_typed(draft, signed_in):
    game = stored(draft)
    text = next(each for each in texts_of(game) if (each.key, each.of.column.name) == ("vfx.petals", "description"))
    form = {"code": "en", "ticket": str(Ticket.of(game, text, row_of(game, "languages", "en")))}
    signed_in.post(draft.url("save_translation"), form | {"words": " "})
    assert unfinished(stored(draft)) == {("vfx.petals", "description"): "missing"}
    save(draft, delete("items", "vfx.petals"))
    answer = signed_in.post(draft.url("save_translation"), form | {"words": "Petals <b>"})
    assert answer.status_code == 409 and "Petals &lt;b&gt;" in answer.text


def test_languages_and_columns_are_chosen_on_a_page(draft, signed_in):
    url = draft.url("language_set_up")
    assert signed_in.post(url, {"code": "Japanese"}).status_code == 422
    signed_in.post(url, {"code": "ja", "fallback": "en"})
    signed_in.post(url, {"seen": "items/description"})
    assert {column for _, column in unfinished(stored(draft), "ja")} == {"name"}
    signed_in.post(url, {"remove": "en"})
    game = stored(draft)
    assert [(each.code, each.name) for each in game.rows("languages")] == [("ja", "日本語"), ("ko", "한국어")]
    assert (len(game.rows("translations")), row_of(game, "items", DAGGER).name_en) == (0, "Novice Dagger")


def test_a_release_keeps_its_texts(draft, command, tmp_path):
    assert command("release").code == 0
    save(draft, change("translations", ("en", "items", *ABOUT), text="Later"))
    assert command("release").code == 0
    assert command("export_game", "--release", 1, "--out", tmp_path, "--target", "csharp").code == 0
    assert ENGLISH in (tmp_path / "shop-texts.en.json").read_text()
    latest = json.loads(ZipFile(io.BytesIO(Release.objects.get(number=2).archive)).read("shop-texts.en.json"))
    assert latest["texts"]["items"][DAGGER]["description"] == "Later"


def test_a_header_may_be_typed_with_wide_brackets(draft, send):
    sent = send()
    sent.book["en"].cell(1, TRANSLATION + 1).value = "translation（en）"
    sent.type(ABOUT, "A blade.")
    assert sent.back().code == 0 and read(stored(draft), *ABOUT, "en") == "A blade."


def test_published_odds_are_in_any_of_the_games_languages(draft, signed_in):
    translated = add("translations", language="ja", table="items", key=DAGGER, column="name", text="短剣")
    save(draft, add("languages", code="ja", fallback="en"), translated)
    table = signed_in.get(draft.url("odds_table", "csv", language="ja", floors="1")).content.decode("utf-8-sig")
    assert f"{DAGGER},短剣," in table and "sword.short,Short Sword," in table
    assert "ja, English titles" in signed_in.get(draft.url("odds_publish")).text


def test_published_loot_odds_too(db, signed_in):
    store = sample_draft("general-store")
    translated = add("translations", language="ja", table="items", key="sword.iron", column="name", text="鉄の剣")
    save(store, add("languages", code="ko", is_source=True), add("languages", code="ja"), translated)
    assert "鉄の剣" in signed_in.get(store.url("loot_odds_table", "html", language="ja")).text
