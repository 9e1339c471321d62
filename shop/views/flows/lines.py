"""Flows, ways and loops as the lines of a table."""

from economy.checks import validate
from economy.flows import Amount, Amounts, Flow, Flows, Good, Role
from economy.flows.costs import Way
from economy.flows.loops import profit_loops
from economy.flows.loops.rules import LOOP_CODE, UNCHECKED_CODE, finding_of
from economy.flows.wording import Figure, limit_of, title_of
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import draft_findings
from shop.views.base import Context

_MOST_GOODS_SHOWN = 3
_MOST_STEPS_SHOWN = 12
_MOST_OTHER_FINDINGS = 20


def goods_line(snapshot: Snapshot, amounts: Amounts, times: Amount = 1, first: Good | None = None) -> Context:
    """For shop/flows/goods.html."""
    shown = sorted(amounts, key=lambda good: good != first)[:_MOST_GOODS_SHOWN]
    listed = [(good, good.name(snapshot), Figure(amounts[good] * times)) for good in shown]
    return {"shown": listed, "more": len(amounts) - len(shown)}


def flow_line(snapshot: Snapshot, flow: Flow, times: Amount = 1, about: Good | None = None) -> Context:
    return {
        "flow": flow,
        "title": title_of(snapshot, flow),
        "times": Figure(times),
        "pay": goods_line(snapshot, flow.pay, times, about),
        "get": goods_line(snapshot, flow.expected, times, about),
        "by_luck": flow.get.get(about) != flow.expected[about] if about and about in flow.expected else bool(flow.mean),
        "for_money": flow.kind.role is Role.MONEY,
        "how_often": _how_often(flow),
    }


def _how_often(flow: Flow) -> Wording:
    if flow.limit or flow.kind.is_step:
        return limit_of(flow)
    if flow.per_day and flow.per_day < 1:
        return Plural("every {count:,} day", "every {count:,} days", count=round(1 / flow.per_day))
    return Message("{count} a day", count=Figure(flow.per_day)) if flow.per_day else ""


def way_line(snapshot: Snapshot, way: Way) -> Context:
    """For shop/flows/way.html."""
    steps = [step for step, _ in way.purchases()]
    return {
        "steps": [(step, title_of(snapshot, step)) for step in steps[:_MOST_STEPS_SHOWN]],
        "more": len(steps[_MOST_STEPS_SHOWN:]),
        "by_luck": way.needs_luck,
        "limit": next((limit_of(step) for step in steps if step.limit), None),
    }


def loops_panel(draft: Draft) -> Context:
    """For shop/flows/loops.html. A loop has no buttons while its rule is off, or when it is seen at some time."""
    snapshot, loops = snapshot_of(draft), []
    codes = {LOOP_CODE, UNCHECKED_CODE, *(part.loop_code for part in snapshot.parts(Flows))}
    found = validate(snapshot) if draft.viewpoint else draft_findings(draft)
    findings = {(each.name, each.fingerprint): each for each in found if each.code in codes}
    for loop in profit_loops(snapshot).found:
        own = finding_of(snapshot, loop)
        finding = findings.pop((own.name, own.fingerprint), None)
        steps = zip(loop.steps, loop.whole_round, strict=True) if len(loop.steps) <= _MOST_STEPS_SHOWN else ()
        loops.append((finding or own, finding and not draft.viewpoint, [flow_line(snapshot, *each) for each in steps]))
    others = [(each, not draft.viewpoint, ()) for each in list(findings.values())[:_MOST_OTHER_FINDINGS]]
    return {"loops": [*loops, *others]}
