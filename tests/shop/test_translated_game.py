"""Translations in imports, merges, previews, Review and what a channel hands out."""

import json
from email.message import Message

import pytest

from economy.checks.impact import impact
from economy.tables.row_titles import row_title
from shop.actions.game_settings import set_game_setting
from shop.actions.tokens import issue_token
from shop.management.fetching import RemoteChannel
from tests.building import TRANSLATED, add, change, delete, edited, row_of, sample_snapshot, save, stored
from tests.databases import sample_draft
from tests.economy.languages.test_following import DAGGER, RECORD, read, unfinished
from tests.shop.images.files import folder_of, picture
from tests.shop.images.test_exporting import RED, colours, on_disk, unzipped
from tests.shop.shipping.steps import bundle_url, channel, fork, go_live


@pytest.fixture
def draft(db):
    return sample_draft(TRANSLATED)


def japanese(key, text, table="items", column="name"):
    return add("translations", language="ja", table=table, key=key, column=column, text=text)


def test_an_imported_translation_is_no_longer_stale(draft, command, tmp_path):
    save(draft, change("items", DAGGER, description="무거운 단검."), change("items", "bow.basic", description="활."))
    command("export_table", "translations", "--out", file := tmp_path / "translations.csv")
    file.write_bytes(file.read_bytes().replace(b"A light dagger", b"A heavy dagger"))
    assert command("import_table", "translations", file).code == 0
    assert unfinished(stored(draft)) == {("bow.basic", "description"): "stale"}


def test_two_drafts_that_each_added_a_language_conflict_only_where_their_words_differ(draft, command):
    other = fork(draft)
    save(draft, add("languages", code="ja"), japanese(DAGGER, "短剣"), japanese("bow.basic", "弓"))
    save(other, add("languages", code="ja"), japanese(DAGGER, "ダガー"), japanese("sword.short", "剣"))
    [conflict] = command("merge_draft", "try", "--json").json["conflicts"]
    assert (conflict["column"], conflict["ours"], conflict["theirs"]) == ("text", "短剣", "ダガー")
    assert command("merge_draft", "try", "--take=theirs").code == 0
    names = [read(stored(draft), key, "name", "ja") for key in (DAGGER, "bow.basic", "sword.short")]
    assert names == ["ダガー", "弓", "剣"]


@pytest.mark.parametrize("name", ["staging", "production"])
def test_a_translation_alone_reaches_the_zips_and_pull_beside_the_images(
    draft, command, signed_in, monkeypatch, tmp_path, name
):
    command("import_images", "items", folder_of(tmp_path / "art", {f"{DAGGER}.png": picture()}))
    draft.refresh_from_db()
    set_game_setting(draft, "targets", "json, images", author=None)
    save(draft, add("languages", code="ja", fallback="en"))
    go_live(draft)
    token, base = issue_token(channel(draft, name), author=None), bundle_url(draft, name, "")

    def get(route, **headers):
        return signed_in.get(base + route, headers={"Authorization": f"Bearer {token}", **headers})

    def through_the_api(_, route):
        answer, headers = get(route), Message()
        for header in answer.headers.items():
            headers.add_header(*header)
        return answer.content, headers

    monkeypatch.setattr(RemoteChannel, "_get", through_the_api)
    pull = ["pull", f"--url=http://testserver{base}bundle", f"--token={token}", "--out", tmp_path / "out"]
    pull += ["--target=json", "--target=images"]
    assert command(*pull).code == 0
    tag = get("files").get("ETag", "")
    save(draft, japanese(DAGGER, "短剣"))
    go_live(draft)
    assert (command(*pull, "--check").code, command(*pull).code) == (1, 0)
    zips = get("files", **{"If-None-Match": tag}), signed_in.get(draft.url("release_zip", 2))
    for files in (on_disk(tmp_path / "out"), *(unzipped(each.content) for each in zips)):
        items = json.loads(files["shop-texts.ja.json"])["texts"]["items"]
        assert (items[DAGGER]["name"], items["sword.short"]["name"], colours(files)) == ("短剣", "Short Sword", {RED})


@pytest.mark.parametrize(
    ("sample", "page", "table", "column"),
    [
        (TRANSLATED, "circle", "items", "description"),
        (TRANSLATED, "hub", "items", "name"),
        ("general-store", "loot", "currencies", "name"),
        ("general-store", "merchant", "currencies", "name"),
        ("general-store", "packs", "currencies", "name"),
    ],
)
def test_a_preview_is_in_the_language_that_its_reader_chose(db, admin_client, sample, page, table, column):
    game = sample_draft(sample)
    source = [] if sample == TRANSLATED else [add("languages", code="ko", is_source=True)]
    texts = (japanese(row.id, "訳文", table, column) for row in stored(game).rows(table))
    save(game, *source, add("languages", code="ja", name="日本語"), *texts)
    for code, is_shown in (("ja", True), ("", False), ("nonsense", False)):
        admin_client.post(game.url("preview_language"), {"code": code})
        shown = admin_client.get(game.url(page)).text
        assert ("訳文" in shown, "Game texts: 日本語" in shown) == (is_shown, is_shown)


def test_the_hub_of_a_release_names_its_prices_as_that_release_does(draft, admin_client):
    save(draft, add("modules", module="currencies"), add("languages", code="ja"))
    save(draft, add("currencies", id="gold", name="골드"))
    go_live(draft)
    save(draft, japanese("gold", "金貨", "currencies"))
    admin_client.post(draft.url("preview_language"), {"code": "ja"})
    shown = [admin_client.get(draft.url("hub", release=number)).text for number in (None, 1)]
    assert ["金貨" in each for each in shown] == [True, False]


def test_review_tells_what_changes_in_each_language():
    before = edited(sample_snapshot(TRANSLATED), add("languages", code="de"), add("languages", code="fr"))
    after = edited(
        before,
        *(add("languages", code="ja"), japanese(DAGGER, "短剣"), change("languages", "de", fallback="en")),
        *(
            delete("languages", "fr"),
            change("translations", RECORD, text="A blade."),
            change("items", "bow.basic", id="bow"),
        ),
    )
    [section] = (each for each in impact(before, after) if str(each.title) == "Languages")
    assert [*map(str, section.sentences)] == [
        "Where de lacks a text, players now read English (en).",
        "1 translation into English (en) is new, changed or gone.",
        "The game gets texts in ja.",
        "1 translation into ja is new, changed or gone.",
        "The game no longer gets texts in fr.",
    ]
    title = row_title(after, after.tables["translations"], row_of(after, "translations", RECORD))
    assert str(title) == "English: Novice Dagger (dagger.basic) › Description"
