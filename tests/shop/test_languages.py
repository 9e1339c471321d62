"""Korean is complete, and is chosen by the browser or the switch. `make check-messages` finds stale catalogues."""

import re
from html import unescape

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from economy.checks.impact import impact
from economy.checks.validation import validate
from economy.tables.columns import read_value
from economy.tables.derived import grid_of
from economy.text.messages import Message
from economy.text.numbers import BadValue
from tests.building import TABLES, add, edited, sample_snapshot

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|\{[^{}]*\}")
# The catalogues say the word on the right, and never its synonym on the left.
ONE_WORD_FOR_EACH = {"십시오": "세요", "내려받기": "다운로드", "히스토리": "변경 이력"}
NOT_PROSE = re.compile(
    r"\{% block (?:form_options|on_submit|content_class) %\}.*?\{% endblock %\}|"
    r"\{% (blocktranslate|comment).*?\{% end\1 %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}|<(code|kbd|pre|style)\b.*?</\2>|"
    r'[("](?:\w+\+)*(?:Enter|Delete)[)"]',  # The name of a key, in a title.
    re.DOTALL,
)
SAME_IN_KOREAN = {"shopsmith", "English", "Markdown"}


@pytest.fixture(scope="module", params=["django", "djangojs"])
def entries(request):
    """Each message, its English (the plural, where there is one) and its Korean."""
    with (settings.LOCALE_PATHS[0] / "ko" / "LC_MESSAGES" / f"{request.param}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert messages
    return [
        (each, *((each.id[1], each.string[0]) if each.pluralizable else (each.id, each.string))) for each in messages
    ]


def test_every_message_is_translated(entries):
    assert [english for message, english, korean in entries if message.fuzzy or not korean] == []


def test_a_translation_has_the_placeholders_of_its_source(entries):
    def differ(english, korean):
        return korean and set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(korean))

    assert [(english, korean) for _, english, korean in entries if differ(english, korean)] == []


def test_the_vocabulary_is_even(entries):
    uneven = [(korean, word) for *_, korean in entries for other, word in ONE_WORD_FOR_EACH.items() if other in korean]
    assert uneven == []


def test_only_sentences_that_choose_their_particles_leave_them_open(entries):
    assert [korean for *_, korean in entries if "%(" in korean and re.search(r"[은이을과]\(.\)|\(으\)", korean)] == []


@pytest.mark.parametrize(
    ("value", "start"),
    [
        ("검", "“검”은 "),
        ("방패", "“방패”는 "),
        ("1.2", "“1.2”는 "),
        ("1.7", "“1.7”은 "),
        ("x", "“x”은(는) "),
        ("검은(는)", "“검은(는)”은 "),
    ],
)
def test_a_particle_follows_the_sound_before_it(value, start):
    with translation.override("ko"):
        assert str(Message("“{value}” is not a whole number.", value=value)).startswith(start)


def test_after_rieul_the_particle_of_direction_is_short():
    with translation.override("ko"):
        labels = [str(Message("Change it to “{tag}”", tag=tag)) for tag in ("불", "얼음", "바다")]
    assert labels == ["“불”로 바꾸기", "“얼음”으로 바꾸기", "“바다”로 바꾸기"]


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_choice_can_be_typed_as_it_is_shown(language):
    with translation.override(language):
        for column in (column for table in TABLES.values() for column in table.columns):
            assert [read_value(column, str(each.label)) for each in column.choices] == [
                each.value for each in column.choices
            ]


def test_a_refused_choice_lists_the_labels_in_korean():
    with pytest.raises(BadValue) as refusal:
        read_value(TABLES["items"].column_by_name["rarity"], "신화")
    with translation.override("ko"):
        assert str(refusal.value.message) == "“신화”는 쓸 수 없습니다. 가능한 값: 일반, 고급, 희귀, 영웅, 전설."


@pytest.mark.parametrize("name", ["academy", "delivery", "skybound", "general-store"])
def test_what_is_worked_out_once_is_worded_for_each_reader(name):
    snapshot = sample_snapshot(name)
    entries = [grid_of(snapshot, table) for table in snapshot.active_tables]
    figures = [figure for entry in entries for column in entry.derived for figure in column.figures(snapshot).values()]
    charts = [chart(snapshot) for entry in entries for chart in entry.charts]
    sentences = [sentence for section in impact(None, snapshot) for sentence in section.sentences]
    with translation.override("en"):
        english = " ".join(map(str, [*figures, *sentences, *(chart.as_json() for chart in charts)]))
    with translation.override("ko"):
        korean = " ".join(map(str, [*figures, *sentences]))
    assert re.findall("[가-힣]+", english) == []
    assert not re.search(r"was [0—]", english)
    english_names = {getattr(row, "name_en", "") for table in snapshot.tables for row in snapshot.rows(table)}
    assert [each for each in english_names if each and each in korean] == []


def test_no_template_has_english_outside_gettext():
    found = {}
    for path in (settings.ROOT / "templates").rglob("*.html"):
        markup = NOT_PROSE.sub(" ", path.read_text(encoding="utf-8"))
        markup = f"<form {markup}>" if path.stem.endswith("_attributes") else markup
        labels = re.findall(r'\b(?:title|aria-label|alt)="([^"]*)"', markup)
        text = unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *labels]))
        if words := set(re.findall(r"\b[A-Za-z]*[a-z]{3}\b(?![+.-]\w)", text)) - SAME_IN_KOREAN:
            found[path.name] = words
    assert found == {}


@pytest.mark.parametrize("path", ["/login/", "/games/academy/main/", "/admin/", "/admin/password_change/"])
def test_the_language_follows_the_browser_until_it_is_switched(signed_in, draft, path):
    def page():
        return signed_in.get(path, headers={"Accept-Language": "ko-KR,ko;q=0.9,en;q=0.8"}).text

    with translation.override("en"):
        assert '<html lang="ko"' in page()
        assert '<button name="language" value="en"' in page()
        assert signed_in.post("/language/", {"language": "en", "next": path}).url == path
        assert '<html lang="en"' in page()


def test_the_page_for_a_server_error_needs_no_request():
    with translation.override("ko"):
        assert "문제가 생겼습니다" in render_to_string("500.html")


def test_the_admin_offers_the_one_permission_that_counts(admin_client):
    with translation.override("en"):
        page = admin_client.get("/admin/auth/group/add/", headers={"Accept-Language": "ko"})
    assert [label for _, label in page.context["adminform"].form.fields["permissions"].choices] == ["May create games"]
    assert "게임 만들기 허용" in page.text


def test_a_biome_tag_typed_as_a_korean_category_is_mended_to_its_value(sample):
    findings = validate(edited(sample, add("biome_weights", biome="forge", tag="무기", percent=200)))
    assert [each.mend.edits[0].values for each in findings if each.code == "biome-tag-unused"] == [{"tag": "weapon"}]


def test_the_admin_lists_lockouts_in_korean(admin_client):
    with translation.override("en"):
        page = admin_client.get("/admin/axes/accessattempt/", headers={"Accept-Language": "ko"})
    assert page.status_code == 200
    assert "로그인 실패 기록" in page.text
