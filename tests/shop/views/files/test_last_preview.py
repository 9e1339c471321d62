"""A confirmation starts from its preview only where that comes out the same."""

import pytest

from shop.models import Door
from shop.sheets import proposing
from shop.snapshots import forget_all
from tests.building import change, row_of, save, stored
from tests.shop.views.files.test_import_page import Form

FILE = "id,name,category,tier\nnew.sword,Sword,weapon,2\nnew.axe,Axe,weapon,3\n"
# What the browser adds to a form that nobody has touched.
UNTOUCHED = {"items:shown_sheet": "list", "items:title:3": "tier"}


@pytest.fixture
def form(signed_in, draft):
    return Form(signed_in, draft, Door.IMPORT)


@pytest.fixture
def readings(monkeypatch):
    calls, read_body = [], proposing.read_body
    monkeypatch.setattr(proposing, "read_body", lambda *given: calls.append(given) or read_body(*given))
    return calls


@pytest.mark.parametrize("meanwhile", [None, "forgotten", "saved"])
def test_the_file_is_read_again_only_if_the_preview_is_lost_or_the_draft_has_moved(form, draft, readings, meanwhile):
    preview = form.preview("items", FILE)
    if meanwhile == "forgotten":
        forget_all()
    if meanwhile == "saved":
        save(draft, change("items", "bow.basic", weight=7))
    readings.clear()
    form.confirm(preview, **UNTOUCHED)
    assert len(readings) == (1 if meanwhile else 0)
    assert row_of(stored(draft), "items", "new.axe").tier == 3
    assert (row_of(stored(draft), "items", "bow.basic").weight == 7) == (meanwhile == "saved")


@pytest.mark.parametrize(
    "correction", [{"items:map:3": "-"}, {"items:skip_rows": "3"}, {"items:set:weight": "5"}, {"replace": "on"}]
)
def test_a_correction_made_after_the_preview_is_shown_and_not_saved(form, draft, correction):
    answer = form.confirm(form.preview("items", FILE), **UNTOUCHED, **correction)
    assert answer.context["outdated"] and not row_of(stored(draft), "items", "new.axe")


def test_another_file_of_the_same_name_is_read(form):
    form.preview("items", FILE)
    edits = form.preview("items", FILE.replace("Axe", "Saw")).context["proposal"].edits
    assert edits[-1].values["name"] == "Saw"
