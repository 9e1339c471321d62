import re
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import escape

from shop.models import Door, Game, model_of
from tests.building import TABLES, add, change, delete, row_of, save, stored
from tests.crawling import Page


class FormValues(HTMLParser):
    """What a browser would send for the page's form if nobody touched it."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = tag, given.get("name")
            self.values[given.get("name")] = ""
        elif tag == "option" and "selected" in given:
            self.values[self.open[1]] = given["value"]
        elif tag == "input" and given.get("type") == "checkbox":
            if "checked" in given:
                self.values[given["name"]] = "on"
        elif tag == "input" and given.get("type") in ("text", "hidden"):
            self.values[given["name"]] = (given.get("value") or "").replace("\n", "")

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if self.open and tag == self.open[0]:
            self.open = None


def page_of(table, page, *arguments, **query):
    return reverse(f"admin:shop_{model_of(table)._meta.model_name}_{page}", args=arguments, query=query)


def row_page(draft, table, key, page="change"):
    uid = row_of(stored(draft), table, key).uid
    return page_of(table, page, model_of(table).objects.get(draft=draft, uid=uid).pk)


def submit(client, url, shown, **typed):
    return client.post(url, FormValues(shown).values | typed)


def listed(response):
    return [str(row) for row in response.context["cl"].result_list]


@pytest.mark.parametrize("table", TABLES)
def test_every_table_lists_searches_and_saves_an_untouched_form_as_no_change(signed_in, filled_draft, table):
    draft = filled_draft
    snapshot = stored(draft)
    declared, rows = snapshot.tables[table], list(snapshot.rows(table))
    response = signed_in.get(page_of(table, "changelist"))
    assert listed(response) == [declared.key_text(row) for row in rows][:100]
    constant = f"<code>{declared.constant}</code>" if declared.constant else ""
    heading = re.search("<h1>(.*?)</h1>", response.text, re.DOTALL)[1]
    assert heading.split() == f"{escape(declared.title)} {constant}".split()
    assert listed(signed_in.get(page_of(table, "changelist", q="no such text"))) == []
    for row in rows[:1]:
        assert declared.key_text(row) in listed(signed_in.get(page_of(table, "changelist", q=declared.key_text(row))))
        url = row_page(draft, table, declared.key_of(row))
        assert submit(signed_in, url, signed_in.get(url)).status_code == 302
    assert stored(draft) == snapshot


def test_filters_and_korean_search(signed_in, draft):
    save(draft, change("items", "rope.silk", tags="밧줄"))
    filtered = signed_in.get(page_of("items", "changelist", category="chimera_orb", shop_pool="FALSE", tier=3))
    assert listed(filtered) == ["orb.hydra"]
    assert listed(signed_in.get(page_of("items", "changelist", q="밧줄"))) == ["rope.silk"]
    assert listed(signed_in.get(page_of("items", "changelist", tier="x"))) == []


def test_a_change_is_a_change_set_with_its_door_and_reason_and_settles_the_cell(signed_in, draft):
    url = row_page(draft, "gold_prices", "sword.short")
    submit(signed_in, url, signed_in.get(url), price="1,150", _reason="too cheap")
    row, change_set = row_of(stored(draft), "gold_prices", "sword.short"), draft.change_sets.first()
    assert (row.price, row.source) == (1150, "designed")
    assert (change_set.door, change_set.reason, change_set.author_name) == (Door.ADMIN, "too cheap", "designer")


def test_a_bad_value_is_named_at_its_field_and_changes_nothing(signed_in, draft):
    before, url = stored(draft), row_page(draft, "gold_prices", "dagger.basic")
    response = submit(signed_in, url, signed_in.get(url), price="11.5", position="7")
    assert "11.5" in response.context["adminform"].form.errors["price"][0]
    assert stored(draft) == before


def test_a_save_that_raises_an_error_says_so(signed_in, draft):
    url = row_page(draft, "items", "mat.iron")
    response = signed_in.post(url, FormValues(signed_in.get(url)).values | {"shop_pool": "on"}, follow=True)
    assert "Iron Ore (mat.iron) is in the summon circle" in response.text


def test_rows_are_added_to_the_draft_in_the_url_only(signed_in, draft, other_draft):
    url = page_of("biomes", "add", other_draft.pk)
    response = submit(signed_in, url, signed_in.get(url), id="forest", name="숲")
    assert response.url == page_of("biomes", "changelist", other_draft.pk)
    assert listed(signed_in.get(response.url)) == ["forest"]
    assert row_of(stored(draft), "biomes", "forest").name == "이끼 숲"
    again = submit(signed_in, url, signed_in.get(url), id="FOREST", name="숲")
    assert "already has" in again.context["adminform"].form.errors["id"][0]


def test_a_new_gold_price_goes_last(signed_in, draft):
    url = page_of("gold_prices", "add")
    submit(signed_in, url, signed_in.get(url), item="rope.silk", price="90")
    assert row_of(stored(draft), "gold_prices", "rope.silk").position == 10


def test_edits_to_different_cells_of_a_row_both_survive(signed_in, draft):
    save(draft, change("items", "rope.silk", name="두\n줄", description="a\nb"))
    url = row_page(draft, "items", "rope.silk")
    shown = signed_in.get(url)
    save(draft, change("items", "rope.silk", weight=77, shop_pool=False))
    submit(signed_in, url, shown, stack_size="5")
    row = row_of(stored(draft), "items", "rope.silk")
    assert (row.weight, row.shop_pool, row.stack_size, row.name, row.description) == (77, False, 5, "두\n줄", "a\nb")


@pytest.mark.parametrize(("keep", "price"), [("mine", 230), ("theirs", 999)])
def test_a_stale_cell_is_refused_with_both_values_and_a_choice(signed_in, draft, keep, price):
    url = row_page(draft, "gold_prices", "dagger.basic")
    shown = signed_in.get(url)
    save(draft, change("gold_prices", "dagger.basic", price=999))
    refused = submit(signed_in, url, shown, price="230", position="20")
    [conflict] = refused.context["adminform"].form.conflicts
    assert (conflict.seen, conflict.theirs, conflict.mine) == ("220", "999", "230")
    assert submit(signed_in, url, refused).context["adminform"].form.conflicts == [conflict]
    assert row_of(stored(draft), "gold_prices", "dagger.basic").position == 1
    submit(signed_in, url, refused, **{"_keep.price": keep})
    row = row_of(stored(draft), "gold_prices", "dagger.basic")
    assert (row.price, row.position) == (price, 20)


def test_a_rename_carries_references_along(signed_in, draft):
    url = row_page(draft, "items", "dagger.basic")
    submit(signed_in, url, signed_in.get(url), id="dagger.plain")
    assert row_of(stored(draft), "gold_prices", "dagger.plain").price == 220


def test_custom_columns_are_edited_whatever_their_name(signed_in, draft):
    save(draft, add("custom_columns", name="draft", type="whole"), add("custom_columns", name="clean", type="yes_no"))
    url = row_page(draft, "items", "rope.silk")
    submit(signed_in, url, signed_in.get(url), draft="12", clean="on")
    assert row_of(stored(draft), "items", "rope.silk").extra == {"draft": 12, "clean": True}
    assert listed(signed_in.get(page_of("items", "changelist", q="rope"))) == ["rope.silk"]


def test_deleting_a_referenced_row_names_its_users(signed_in, draft):
    url = row_page(draft, "items", "dagger.basic", "delete")
    assert "Gold prices › dagger.basic" in signed_in.post(url, {"post": "yes"}).text
    save(draft, delete("gold_prices", "dagger.basic"))
    assert signed_in.post(url, {"post": "yes"}).status_code == 302
    assert row_of(stored(draft), "items", "dagger.basic") is None


def test_deleting_several_rows_is_one_change_set(signed_in, draft):
    passes = model_of("carriage_passes").objects.values_list("pk", flat=True)
    chosen = {"action": "delete_selected", "_selected_action": list(passes), "post": "yes"}
    signed_in.post(page_of("carriage_passes", "changelist"), chosen)
    assert len(stored(draft).rows("carriage_passes")) == 0
    assert draft.change_sets.first().changes.count() == 3


def test_a_viewer_looks_but_cannot_save(client, draft, viewer):
    client.force_login(viewer)
    url = row_page(draft, "gold_prices", "dagger.basic")
    assert len(listed(client.get(page_of("gold_prices", "changelist")))) == 9
    assert client.get(url).url.startswith(draft.url("table", "gold_prices"))
    assert client.post(url, {"item": "dagger.basic", "price": "1"}).status_code == 403
    assert client.post(row_page(draft, "gold_prices", "dagger.basic", "delete"), {"post": "yes"}).status_code == 403


def test_an_outsider_finds_no_row(client, draft):
    url = row_page(draft, "gold_prices", "dagger.basic")
    client.force_login(User.objects.create_user("outsider"))
    for page in (url, page_of("gold_prices", "changelist", draft=draft.pk)):
        assert client.get(page).status_code == 404
    assert "Gold prices" not in client.get(reverse("admin:index")).text


def test_only_a_superuser_deletes_a_game(signed_in, admin_user, draft):
    save(draft, change("tiers", 1, price=19))
    url = reverse("admin:shop_game_delete", args=[draft.game.pk])
    assert signed_in.post(url, {"post": "yes"}).status_code == 403
    signed_in.force_login(admin_user)
    assert "cannot be undone" in signed_in.get(url).text
    signed_in.post(url, {"post": "yes"})
    assert not Game.objects.exists()


def test_thousands_of_rows_are_deleted_at_once_and_only_those_that_were_shown(signed_in, draft):
    def stones(numbers):
        return (add("items", id=f"stone.{n}", name="돌", category="material", tier=1) for n in numbers)

    save(draft, *stones(range(1500)))
    url = page_of("items", "changelist", draft.pk, q="stone.")
    one = signed_in.get(url).context["cl"].result_list[0].pk
    asked = signed_in.post(url, {"action": "delete_selected", "select_across": 1, "index": 0, "_selected_action": one})
    assert "And 1,400 more." in asked.text
    save(draft, *stones([1500]))
    fields = [given for tag, given in Page(asked.text).elements if tag == "input" and given.get("type") == "hidden"]
    body = urlencode([(each["name"], each["value"]) for each in fields])
    assert signed_in.post(url, body, content_type="application/x-www-form-urlencoded").status_code == 302
    assert listed(signed_in.get(url)) == ["stone.1500"]


def test_one_row_is_not_called_by_the_tables_plural(signed_in, draft):
    assert "1 row\n" in signed_in.get(page_of("items", "changelist", q="rope.silk")).text


def test_an_item_is_picked_by_its_name_and_never_guessed(signed_in, draft):
    url = page_of("gold_prices", "add")
    shown = signed_in.get(url)
    assert "Did you mean" in submit(signed_in, url, shown, item="cind", price="90").text
    submit(signed_in, url, shown, item="Cinder Mace", price="90")
    assert row_of(stored(draft), "gold_prices", "mace.cinder").price == 90
