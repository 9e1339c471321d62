"""English words agree with their number. Korean has one form."""

import ast
import re

import pytest
from django.conf import settings
from django.utils import translation

from economy.checks.validation import validate
from economy.text.messages import Plural
from tests.building import change, edited
from tests.databases import sample_draft

COUNTED = (
    "cells|changes|clears|columns|conflicts|days|errors|floors|hours|items|kinds|levels|offers|passes|points|problems|"
    "releases|rows|runs|seconds|slots|steps|tries|turns|values|warnings|weeks|years"
)
# A hole that holds a fixed limit, or a number with decimals, is never “1”.
NUMBER_AND_NOUN = re.compile(
    rf"(?:\{{\{{? ?|%\()(?!limit|most\b)\w+(?::,)?(?: ?\}}\}}?|\)[sd]) (?:more |different )?(?:{COUNTED})\b"
)
NEVER_ONE = {
    "The key has {count} columns. They may be unique only by chance.",
    "{count} days",
    "{count} years",
    "over {runs:,} runs",
}
BLOCK = re.compile(r"\{% blocktranslate(.*?)%\}(.*?)\{% endblocktranslate %\}", re.DOTALL)


def texts_with_one_form():
    for path in (path for folder in ("economy", "shop") for path in (settings.ROOT / folder).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("Message", "gettext", "_"):
                yield from (each.value for each in call.args[:1] if isinstance(each, ast.Constant))
    for path in (settings.ROOT / "templates").rglob("*.html"):
        blocks = BLOCK.findall(path.read_text(encoding="utf-8"))
        yield from (" ".join(text.split()) for _, text in blocks if "{% plural %}" not in text)
    for path in (settings.ROOT / "shop/static/shop/js").rglob("*.js"):
        yield from re.findall(r'\bgettext\(\s*"(.*?)",?\s*\)', path.read_text(encoding="utf-8"))


def test_a_text_that_counts_something_has_both_forms():
    assert {text for text in texts_with_one_form() if NUMBER_AND_NOUN.search(text)} - NEVER_ONE == set()


@pytest.mark.parametrize(("count", "english"), [(0, "0 slots"), (1, "1 slot"), (1200, "1,200 slots")])
def test_a_plural_is_worded_for_its_count_and_reader(count, english):
    slots = Plural("{count:,} slot", "{count:,} slots", count=count)
    with translation.override("en"):
        assert str(slots) == english
    with translation.override("ko"):
        assert re.fullmatch(rf"[가-힣 ]*{count:,}[가-힣 ]+", str(slots))


@pytest.mark.parametrize(("days", "said"), [(1, "In 1 day:"), (1000, "In 1,000 days:")])
def test_the_merchant_counts_its_days(signed_in, days, said):
    assert said in signed_in.get(sample_draft("general-store").url("merchant", days=days)).text


def test_a_finding_agrees_with_what_it_lists(sample):
    findings = validate(edited(sample, change("items", "rope.silk", category="material")))
    assert any(each.message.startswith("This material has an id") for each in findings)
