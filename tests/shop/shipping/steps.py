"""Short ways to edit, merge, release and promote."""

from shop.actions.channels import point_channel
from shop.actions.drafts import fork_draft
from shop.actions.merging import merge_draft
from shop.actions.releases import release_draft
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
