"""The template tag that gives any row's image or placeholder."""

import pytest
from django.template import Context, Template

from economy.flows import Good
from shop.models import Draft
from shop.snapshots import snapshot_of


@pytest.mark.parametrize(
    "call", ["item", "good", "'items' 'DAGGER.basic'", "table item", "'gold_prices' 'dagger.basic'"]
)
def test_an_item_without_an_image_has_the_sign_of_its_category_in_the_frame_of_its_rarity(
    draft: Draft, call: str
) -> None:
    items = snapshot_of(draft).rows("items")
    context = {"item": items.find("dagger.basic"), "good": Good("items", "dagger.basic"), "table": items.table}
    drawn = Template(f"{{% load faces %}}{{% face {call} size='l' %}}").render(Context({"draft": draft, **context}))
    assert "#weapon" in drawn
    assert "face-l face-common" in drawn
