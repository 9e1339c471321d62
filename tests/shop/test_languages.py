"""Korean is complete, and is chosen by the browser or the switch. `make check-messages` finds stale catalogues."""

import re
from html import unescape

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|\{[^{}]*\}")
# The left was once used beside the right.
ONE_WORD_FOR_EACH = {"십시오": "세요", "내려받기": "다운로드", "히스토리": "변경 이력"}
NOT_PROSE = re.compile(
    r"\{% block (?:form_options|on_submit|content_class) %\}.*?\{% endblock %\}|"
    r"\{% (blocktranslate|comment).*?\{% end\1 %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}|<(code|kbd|pre|style)\b.*?</\2>",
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


def test_no_template_has_english_outside_gettext():
    found = {}
    for path in (settings.ROOT / "templates").rglob("*.html"):
        markup = NOT_PROSE.sub(" ", path.read_text(encoding="utf-8"))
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


def test_the_admin_lists_lockouts_in_korean(admin_client):
    with translation.override("en"):
        page = admin_client.get("/admin/axes/accessattempt/", headers={"Accept-Language": "ko"})
    assert page.status_code == 200
    assert "로그인 실패 기록" in page.text
