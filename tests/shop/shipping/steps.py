"""Short ways to edit, merge, release and promote."""

from datetime import UTC, datetime

from django.apps import apps

from shop.actions.channels import point_channel
from shop.actions.drafts import fork_draft
from shop.actions.merging import merge_draft
from shop.actions.promotions import schedule_promotion
from shop.actions.releases import release_draft
from shop.actions.reviews import add_comment, approve
from shop.actions.tokens import issue_token
from tests.building import change, row_of, save, stored


def fork(draft, name="try"):
    return fork_draft(draft, name, author=None)


def merge(source, into, author=None, **options):
    return merge_draft(source, into, author=author, **options)


def set_price(draft, value, item="dagger.basic", **options):
    return save(draft, change("gold_prices", item, price=value), **options)


def price(draft, item="dagger.basic"):
    return row_of(stored(draft), "gold_prices", item).price


def release(draft, author=None, **options):
    return release_draft(draft, author=author, **options)


def channel(draft, name):
    return draft.game.channels.get(name=name)


def go_live(draft):
    made = release(draft)
    point_channel(channel(draft, "production"), made, author=None, force=True)
    return made


def bundle_url(draft, name, page="bundle"):
    return f"/api/v1/games/{draft.game.slug}/channels/{name}/{page}"


def bearer(draft, name):
    return f"Bearer {issue_token(channel(draft, name), author=None)}"


def with_a_past(draft, author=None):
    """Gives the game one of everything: a merge, releases 1 and 2, a token, a scheduled promotion, the fork `try`…"""
    go_live(draft)
    copy = fork(draft)
    set_price(copy, 250)
    merge(copy, draft, author)
    live = go_live(draft)
    set_price(copy, 260)
    bearer(draft, "staging")
    schedule_promotion(channel(draft, "staging"), live, datetime(2999, 1, 1, tzinfo=UTC), author=None)
    add_comment(draft, "좋습니다", author=author)
    approve(draft, draft.revision, author=author)
    return copy


def everything():
    """Every row of every model, but for what is a cache or a sign-in."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label not in ("sessions.Session", "shop.GoodState")
    }
