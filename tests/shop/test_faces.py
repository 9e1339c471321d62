"""The template tag that gives any row's image or placeholder."""

import pytest
from django.template import Context, Template
from django.utils import translation

from economy.flows import Good
from shop.models import Draft
from shop.snapshots import snapshot_of
from tests.building import add, save, stored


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


@pytest.mark.parametrize(
    ("name", "kind", "label"), [("image", "image", "이미지"), ("icon", "image", "icon"), ("image", "text", "image")]
)
def test_the_column_that_dropped_images_get_is_called_in_the_reader_s_language(
    draft: Draft, name: str, kind: str, label: str
) -> None:
    save(draft, add("custom_columns", name=name, type=kind))
    with translation.override("ko"):
        assert str(stored(draft).tables["items"].label_of(name)) == label
