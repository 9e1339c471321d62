"""Every built-in rule, with what it finds and the level that the team has given it."""

from collections import Counter
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Refused
from economy.checks.levels import levels_of
from economy.checks.rule_changes import own_level
from economy.checks.validation import found_by_rules, found_from_now_on
from economy.tables.module import Module
from economy.tables.rule_codes import RuleCode, RuleCodes
from economy.tables.snapshot import Snapshot
from economy.tables.team_rules import RULE_LEVELS
from economy.tables.values import Choice
from economy.text.messages import Wording
from shop.actions.permissions import has_role, require_role
from shop.actions.rule_levels import set_rule_levels
from shop.models import Draft, Role
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page

_LEVEL = RULE_LEVELS.column_by_name["level"]


@dataclass(frozen=True)
class Line:
    code: str
    rule: RuleCode
    # Empty while the rule has its own.
    level: str
    # What the page sent, where that was refused.
    chosen: str
    found: int

    @property
    def own_level(self) -> Wording:
        return own_level(self.rule)

    @property
    def other_levels(self) -> list[Choice]:
        return [each for each in _LEVEL.choices if each.value == self.chosen or (each.value,) != self.rule.severities]

    @property
    def level_label(self) -> Wording:
        return _LEVEL.choice_label(self.level) if self.level else self.own_level


@draft_view
def rules_page(request: Request, draft: Draft) -> HttpResponse:
    context: Context = {}
    chosen = _chosen_levels(request)
    if request.method == "POST":
        require_role(request.user, draft.game, Role.PUBLISHER)
        try:
            saved = set_rule_levels(draft, chosen, author=request.user, reason=request.POST.get("reason", ""))
        except Refused as refused:
            context["problems"] = refused.problems
        else:
            messages.success(request, gettext("The levels are saved.") if saved else gettext("No level was changed."))
            return redirect(draft.url("rules"))
    status, snapshot = 422 if context else 200, snapshot_of(draft)
    found = Counter(finding.code for finding in (*found_by_rules(snapshot), *found_from_now_on(snapshot)))
    groups = [
        (module, module.name in snapshot.modules, lines)
        for module in snapshot.declared.modules.values()
        if (lines := _lines(snapshot, module, chosen, found))
    ]
    context |= {
        "groups": sorted(groups, key=lambda group: not group[1]),
        "may_publish": has_role(request.user, draft.game, Role.PUBLISHER),
    }
    return render_page(request, draft, "shop/modules/team/rules.html", context, status=status)


def _chosen_levels(request: Request) -> dict[str, str]:
    """Only those that differ from what was shown, so that a colleague's change to another rule stays."""
    posted = request.POST
    sent = {name.removeprefix("level_"): posted.get(name, "") for name in posted if name.startswith("level_")}
    return {code: level for code, level in sent.items() if level != posted.get(f"seen_{code}")}


def _lines(snapshot: Snapshot, module: Module, chosen: dict[str, str], found: Counter[str]) -> list[Line]:
    levels = levels_of(snapshot)
    return [
        Line(code, rule, levels.get(code, ""), chosen.get(code, levels.get(code, "")), found[code])
        for part in snapshot.declared.parts(RuleCodes, [module.name])
        for code, rule in part.by_code.items()
    ]
