"""The findings about translations, and the file that each language gets."""

import json

import pytest

from economy.checks import validate
from economy.export import export_files
from economy.export.exported_part import exported_part
from economy.export.files import written_targets
from economy.export.left_out import client_view
from economy.export.served_definitions import write_definitions
from economy.languages.placeholders import lost_and_added
from economy.languages.rules import CODES
from tests.building import TRANSLATED, add, change, edited, sample_snapshot
from tests.economy.languages.test_following import DAGGER, ENGLISH


def found(*steps):
    findings = validate(edited(sample_snapshot(TRANSLATED), *steps))
    return {each.code: (each.severity, str(each.problem)) for each in findings if each.code in CODES.by_code}


def texts(snapshot, code):
    return json.loads(written_targets(snapshot)[f"shop-texts.{code}.json"])["texts"]


@pytest.mark.parametrize(
    ("source", "translation", "lost", "added"),
    [
        ("{0}을 {1}번", "{1} times {0:N0}", [], []),
        ("{0} 회복", "Heals", ["{0}"], []),
        ("{name}의 검", "{nmae}'s sword", ["{name}"], ["{nmae}"]),
        ("{0} 회복", "｛0｝回復", ["{0}"], []),
        ("%s: %d", "%2$d, %1$s", [], []),
        ("%d개", "some", ["%d"], []),
        ("{{count}}개", "some", ["{{count}}"], []),
        ("5% 강화", "5% stronger, 10%s and %discount {", [], []),
        ("{n}개", "{n, plural, one {# coin} other {# coins}}", [], []),
    ],
)
def test_placeholders(source, translation, lost, added):
    assert lost_and_added(source, translation) == (lost, added)


def test_findings():
    assert found() == {}
    assert found(add("languages", code="ja")) == {"translations-missing": ("warning", "ja lacks 162 texts.")}
    assert found(add("languages", code="en-GB", fallback="en")) == {}
    assert found(change("languages", "en", is_source=True))["language-source"][0] == "error"
    assert found(change("items", DAGGER, description="피해 {0}")) == {
        "translations-stale": (
            "warning",
            "The source of 1 text has changed since it was translated into English (en).",
        ),
        "placeholder-lost": ("warning", "In English (en), Description of Novice Dagger (dagger.basic) has lost {0}."),
    }
    assert found(change("items", DAGGER, name_en="Dagger +{0}"))["placeholder-unknown"][0] == "error"


def test_languages_only_add_their_files(sample):
    files = dict(export_files(sample_snapshot(TRANSLATED)))
    english, korean = (json.loads(files.pop(f"shop-texts.{code}.json")) for code in ("en", "ko"))
    assert files == export_files(sample)
    assert (english["fallbacks"], korean["fallbacks"]) == (["ko"], [])
    assert english["texts"]["items"][DAGGER] == {"name": "Novice Dagger", "description": ENGLISH}
    assert korean["texts"]["items"][DAGGER]["name"] == "견습 단검"


def test_a_file_is_filled_in_from_the_fallback_and_a_build_machine_writes_the_same():
    game = edited(
        sample_snapshot(TRANSLATED),
        add("languages", code="ja", fallback="en"),
        add("translations", language="ja", table="items", key=DAGGER, column="name", text="短剣"),
        add("translated_columns", table="biomes", column="name", translated=False),
    )
    assert texts(game, "ja").keys() == {"items"}
    assert texts(game, "ja")["items"][DAGGER] == {"name": "短剣", "description": ENGLISH}
    assert written_targets(exported_part(game)) == written_targets(game)


@pytest.mark.parametrize(("column", "secret"), [("description", ENGLISH), ("name_en", "Novice Dagger")])
def test_the_client_gets_no_translation_of_what_is_server_only(column, secret):
    game = edited(sample_snapshot(TRANSLATED), add("server_only", table="items", column=column))
    view = client_view(game)
    assert secret in texts(game, "en")["items"][DAGGER].values()
    assert secret.encode() not in b"".join([*written_targets(view).values(), write_definitions(view, "")])
    assert written_targets(exported_part(view)) == written_targets(view)
