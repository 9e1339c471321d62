"""Four questions: what players have, what is not released, what happens next, and what needs the reader."""

from django.http import HttpResponse

from shop.actions.permissions import role_in
from shop.models import Draft, Role
from shop.snapshots import snapshot_of
from shop.versions import findings_so_far
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.overview.first_run import first_release_steps, is_empty, is_sample, offered_samples
from shop.views.overview.rule_groups import by_rule
from shop.views.overview.shipping import awaited_approvals, channels_of, shipping_stamp, unreleased
from shop.views.overview.unconfirmed import unconfirmed_tables
from shop.views.overview.upcoming import upcoming
from shop.views.shipping.promotions import scheduled_by_channel

_MOST_LINES = 4


@draft_view
def overview(request: Request, draft: Draft) -> HttpResponse:
    snapshot, role = snapshot_of(draft), role_in(request.user, draft.game) or Role.VIEWER
    # Before what it stands for is read, so that nothing can happen unnoticed in between.
    context: Context = {"shipping_stamp": shipping_stamp(draft.game, request.user)}
    findings = findings_so_far(draft.game, snapshot)
    latest = draft.game.releases.defer("warnings").first()
    context |= {"findings": findings, "may_publish": role >= Role.PUBLISHER}
    if latest is None and is_empty(snapshot):
        context |= {"is_empty": True, "samples": offered_samples(request.user)}
        context["steps"] = first_release_steps(draft, findings, None, filled=False)
        return render_page(request, draft, "shop/overview/page.html", context, partial="answers")
    channels = channels_of(draft.game)
    live = channels[0].release
    promotions = [each for listed in scheduled_by_channel(draft.game).values() for each in listed]
    if channels[0].serves_nothing and role >= Role.DESIGNER:
        context |= {"steps": first_release_steps(draft, findings, latest), "is_sample": is_sample(draft.game)}
    context |= {
        "channels": channels[:_MOST_LINES],
        "more_channels": len(channels[_MOST_LINES:]),
        "unreleased": unreleased(draft, live, latest),
        "upcoming": upcoming(draft, live, promotions, _MOST_LINES),
        "zone": snapshot.time_zone,
        "approvals": awaited_approvals(draft.game, request.user)[:_MOST_LINES] if role >= Role.DESIGNER else [],
        "stuck": [each for each in promotions if each.is_stuck][:_MOST_LINES],
        "errors": by_rule(request, snapshot, findings, "errors"),
        "warnings": by_rule(request, snapshot, findings, "warnings"),
        "accepted": by_rule(request, snapshot, findings, "accepted"),
        "conflicting": unconfirmed_tables(request, snapshot, "conflicting"),
        "placeholders": unconfirmed_tables(request, snapshot, "placeholder"),
    }
    return render_page(request, draft, "shop/overview/page.html", context, partial="answers")
