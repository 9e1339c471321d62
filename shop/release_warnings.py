"""The warnings that were open when a release was made, in the language of whoever reads them."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.utils import translation

from economy.checks import Finding
from economy.checks.validation import validate, validate_against
from economy.modules import built_in_schema
from economy.modules.academy.simulate.targets import missed_targets
from economy.tables.rule_codes import rule_codes
from economy.text.messages import Message
from economy.text.particles import fill_in
from shop.models import PRODUCTION, Move, Release
from shop.versions import release_snapshot


def to_keep(warnings: Iterable[Finding]) -> list[list[Any]]:
    """For `Release.warnings`. As text, so that no later wording or rule changes the record."""
    return [[finding.code, _in_each_language(finding.problem)] for finding in warnings]


def warnings_of(release: Release) -> list[tuple[str, str]]:
    """(code, sentence)."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    older = {code for code, kept in release.warnings if isinstance(kept, str)}
    found_again = _found_again(release, older) if older else {}

    def sentence(code: str, kept: str | dict[str, str]) -> str:
        if isinstance(kept, dict):
            return kept.get(language) or kept[settings.LANGUAGE_CODE]
        if problem := found_again.get(kept):
            return str(problem)
        rule = rule_codes(built_in_schema()).get(code)
        return f"{rule.title} “{kept}”" if rule else kept

    return [(code, sentence(code, kept)) for code, kept in release.warnings]


def _in_each_language(problem: Message) -> dict[str, str]:
    sentences = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            sentences[language] = str(problem)
    return sentences


def _found_again(release: Release, codes: set[str]) -> dict[str, Message]:
    """Version 1.0.0 kept one sentence, in the publisher's language. Today's rules say which warning that was."""
    snapshot = release_snapshot(release)
    earlier = Move.objects.filter(channel__game=release.game_id, created_at__lt=release.created_at)
    move = earlier.filter(channel__name=PRODUCTION).first()
    live = move and move.release
    findings = list(validate_against(snapshot, release_snapshot(live)) if live else validate(snapshot))
    if "target-missed" in codes:  # These take a simulation.
        findings += missed_targets(snapshot.shipped)
    problems = [finding.problem for finding in findings if finding.code in codes]
    with translation.override("en"):
        # It had no singular forms.
        found = {fill_in(problem.template, problem.params): problem for problem in problems}
    return found | {sentence: problem for problem in problems for sentence in _in_each_language(problem).values()}
