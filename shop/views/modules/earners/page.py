"""Each level's income and payback, and the level at which to stop upgrading and save."""

from collections.abc import Iterator
from itertools import islice

from django.http import HttpResponse

from economy.modules.earners.charts import payback_chart, plans_chart
from economy.modules.earners.earning import MOST_UPGRADES, Boosts, Earning, Plan, Saver, earnings_of, next_earners
from economy.modules.earners.tables import EARNERS, Earner
from economy.modules.upgrades.charts import usual_last_level
from economy.modules.upgrades.places import cost_place
from economy.modules.upgrades.tables import HIGHEST_TOP, UPGRADE_TRACKS
from economy.tables.snapshot import Snapshot
from economy.text.amounts import duration
from economy.text.messages import Message
from economy.text.names import name_of
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.number_fields import AmountField
from shop.views.questions import FlagField, OptionalWholeField, Question, WholeField
from shop.views.row_pages import asked_row, glance_page, row_page

_MOST_PRESTIGES = 1_000_000
# Levels shown before the best one, and after it.
_BEFORE_BEST, _AFTER_BEST = 100, 8


@draft_view
def earners_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    boost_fields = {
        "prestiges": WholeField(0, _MOST_PRESTIGES, label=str(Message("Prestiges")), initial=0),
        "ad": FlagField(label=str(Message("Ad boost"))),
    }
    fields = boost_fields | {
        "level": OptionalWholeField(Message("From level"), 0, 2 * HIGHEST_TOP, Message("the start level")),
        "goal": AmountField(Message("Saving for"), Message("the next earner")),
        "savings": AmountField(Message("Saved already"), 0),
        "other": AmountField(Message("Other income a second"), 0),
    }
    asked = Question(request.GET, **boost_fields)
    boosts = Boosts(**asked.cleaned_data) if asked.is_valid() else Boosts()
    row = asked_row(request, snapshot, EARNERS, _cheapest(snapshot))
    glanced = glance_page(request, [each.earner for each in earnings_of(snapshot).values()], row)
    # Each line builds on those of the cheaper earners.
    lines = list(islice(_glance(snapshot, boosts), max(glanced.start_index() - 1, 0), glanced.end_index()))
    glance = {"glance": lines, "glanced": glanced, "prestiges": boosts.prestiges, "ad": boosts.ad}
    return row_page(request, draft, "shop/modules/earners/earners.html", EARNERS, row, fields, _answer, glance)


@draft_view
def earners_panel(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    row = snapshot[EARNERS].by_uid.get(request.GET.get("row", "")) or _cheapest(snapshot)
    context = _answer(snapshot, row) if row else {}
    return render_fragment(request, draft, "shop/modules/earners/panel.html", context | {"row": row})


def _cheapest(snapshot: Snapshot) -> Earner | None:
    return next((each.earner for each in earnings_of(snapshot).values()), None)


def _glance(snapshot: Snapshot, boosts: Boosts) -> Iterator[Context]:
    """`owned_after` is for a player who buys each next earner as soon as they can, and rides one at a time."""
    owned_after: dict[str, float] = {}
    for name, earning in earnings_of(snapshot).items():
        start, goal = earning.curve.start, next_earners(snapshot).get(name)
        plan = earning.best_plan(goal.price, Saver(start, boosts)) if goal else None
        if not earning.earner.price:
            owned_after[name] = 0.0
        if goal and plan and name in owned_after:
            seconds = owned_after[name] + plan.seconds
            owned_after[goal.id] = min(seconds, owned_after.get(goal.id, seconds))
        yield {
            "row": earning.earner,
            "price_good": earning.bought_with.row(snapshot),
            "income": earning.income(start, boosts),
            "payback": earning.payback(start, boosts),
            "goal": goal,
            "plan": plan,
            "owned_after": owned_after.get(name),
        }


def _answer(
    snapshot: Snapshot,
    earner: Earner,
    prestiges: int = 0,
    ad: bool = False,
    level: int | None = None,
    goal: float | None = None,
    savings: float | None = None,
    other: float | None = None,
) -> Context:
    earning, boosts = earnings_of(snapshot)[earner.id], Boosts(prestiges, ad)
    curve, track = earning.curve, snapshot[UPGRADE_TRACKS].find(earner.track)
    if level is not None and not curve.has(level):
        return {"no_such_level": Message("{track} has no level {level:,}.", track=name_of(earner), level=level)}
    saver = Saver(curve.start if level is None else level, boosts, savings or 0.0, other or 0.0)
    following = next_earners(snapshot).get(earner.id) if goal is None else None
    goal = following.price if following else goal
    best = None if goal is None else earning.best_plan(goal, saver)
    turn = best.level if best else saver.level
    last = max(turn + _AFTER_BEST, saver.level + usual_last_level(curve) - curve.start)
    levels = [at for at in range(max(saver.level, turn - _BEFORE_BEST), last + 1) if curve.has(at)]
    tried = islice(earning.plans(goal, saver), last - saver.level + 1) if goal is not None and best else ()
    plans = {plan.level: plan for plan in tried}
    return {
        "earning": earning,
        "track": track,
        "goal": goal,
        "following": following,
        "best": best,
        "verdict": _verdict(earning, saver, best, plans),
        "plans_chart": best and plans_chart([plans[at] for at in levels if at in plans and at <= turn + _AFTER_BEST]),
        "payback_chart": earning.pays_own_upgrades and payback_chart(earning, levels, boosts),
        "lines": [
            {
                "level": at,
                "income": earning.income(at, boosts),
                "next_income": earning.income(at + 1, boosts) if curve.has(at + 1) else None,
                "cost": curve.cost(at + 1) if curve.has(at + 1) else None,
                "cost_place": track and cost_place(snapshot, track, at + 1),
                "payback": earning.payback(at, boosts),
                "plan": plans.get(at),
            }
            for at in levels
        ],
    }


def _verdict(earning: Earning, saver: Saver, best: Plan | None, plans: dict[int, Plan]) -> Message:
    if best is None:
        if earning.maximum is None:
            return Message("It is never reached: there is no income.")
        return Message("It is never reached: players cannot hold that much, or have no income.")
    time = duration(best.seconds)
    if best.level == saver.level + MOST_UPGRADES:
        return Message(
            "Upgrading still pays at level {level:,}, where the search stops: {time}.", level=best.level, time=time
        )
    if best.level > saver.level:
        without = duration(plans[saver.level].seconds)
        return Message(
            "Upgrade to level {level:,}, then save: {time}, against {without} with no upgrade.",
            level=best.level,
            time=time,
            without=without,
        )
    if above := plans.get(best.level + 1):
        return Message(
            "Stay at level {level:,} and save: {time}. With one upgrade it takes {more}.",
            level=best.level,
            time=time,
            more=duration(above.seconds),
        )
    return Message("Stay at level {level:,} and save: {time}.", level=best.level, time=time)
