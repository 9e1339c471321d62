import csv
import io
import re
from html import unescape

import pytest
from django.utils.html import escape
from openpyxl import load_workbook

from economy.modules.academy.circle.cell import cell_odds
from economy.text.chances import five_digits, percent
from shop.views.modules.academy.circle import publishing
from tests.building import add, change, delete, row_of, save, stored

PAGES = ["odds", *(f"odds_{tab}" for tab in ("map", "why", "what_if", "goal", "climb", "seeds", "publish"))]


def dial(draft, table, key):
    return f"{table}.{row_of(stored(draft), table, key).uid}"


def apply_form(page):
    form = page.text.partition('<form id="apply"')[2].partition("</form>")[0]
    return dict(re.findall(r'type="hidden" name="(.+?)" value="(.*?)"', form))


def chance(draft, item, *place):
    return cell_odds(stored(draft), *place).chance_of_item(row_of(stored(draft), "items", item))


def test_the_command_and_the_page_give_the_same_odds(draft, command, signed_in):
    items = command("odds", "--floor=7", "--biome=FORGE", "--arcane", "--json").json["items"]
    assert sum(item["probability"] for item in items) == pytest.approx(4)
    mace = next(item for item in items if item["id"] == "mace.cinder")
    assert mace == {"id": "mace.cinder", "weight": 1560, "price": 25, "probability": pytest.approx(0.2414, abs=5e-5)}
    page = signed_in.get(draft.url("odds", floor=7, biome="forge", arcane=1, rerolls=1, q="cinder"))
    [row] = page.context["rows"]
    assert (row["chance"], row["within"]) == (mace["probability"], pytest.approx(1 - (1 - mace["probability"]) ** 2))
    assert "24.14%" in page.text
    assert f"{five_digits(mace['probability'])}%" in command("odds", "--floor=7", "--biome=forge", "--arcane").out
    assert [command("odds", "--floor=7", "--biome=forge", wrong).code for wrong in ("--floor=31", "--biome=x")] == [
        2,
        2,
    ]


def test_every_page_opens_on_an_empty_game_and_on_an_empty_pool(other_draft, signed_in):
    panel = other_draft.url("odds_panel", table="items")
    assert all("Add a biome" in signed_in.get(url).text for url in [panel, *map(other_draft.url, PAGES)])
    save(other_draft, add("biomes", id="cave", name="Cave"))
    tables = [other_draft.url("odds_table", kind) for kind in publishing.MOST_ROWS]
    assert {signed_in.get(url).status_code for url in [panel, *tables, *map(other_draft.url, PAGES)]} == {200}
    save(other_draft, add("items", id="a", name="A", category="weapon"))
    urls = [other_draft.url(page, item="a", items="a", of="a") for page in PAGES]
    assert {signed_in.get(url).status_code for url in urls} == {200}


def test_no_address_makes_an_error_page(draft, signed_in):
    names = ["floor", "biome", "arcane", "rerolls", "reroll", "q", "page", "item", "items", "of", "floors", "percent"]
    names += ["typed", "tab", "start", "language", "only_biome"]
    names += ["leg_floors", "leg_biome", "leg_rerolls", "row", "opened", "following", dial(draft, "tiers", 1)]
    urls = [*map(draft.url, [*PAGES, "odds_suggestions"]), draft.url("odds_table", "csv")]
    for wrong in ("\0", "-1", "1e99", "<b>{x}%s", ",", "9" * 5000):
        for url in [*urls, draft.url("odds_panel")]:
            for kept in ((), ("floor", "biome", "item", "items", "of", "rerolls")):
                right = dict.fromkeys(("item", "items", "of"), "bow.basic") | {"table": "items"}
                page = signed_in.get(url, right | {name: wrong for name in names if name not in kept})
                assert page.status_code in (200, 400)
                assert "<b>" not in page.text


def test_a_wrong_question_names_its_cause(draft, signed_in):
    for view, query, message in [
        ("odds_why", {"item": "nothing"}, "No item has the id or name “nothing”."),
        ("odds_map", {"of": "tag:ice"}, "No item in the pool matches “tag:ice”."),
        ("odds_map", {"floors": "9-31"}, "is not a floor or a range within 1-30."),
        ("odds_goal", {"percent": "101"}, "is not from 0 to 100."),
        (
            "odds_seeds",
            {"items": "bow.basic,dagger.basic,mace.cinder,spear.icicle,amulet.ember"},
            "A shop has only 4 slots.",
        ),
        ("odds_climb", {"leg_floors": ["1", "2"], "leg_biome": ["forest", "moon"]}, "Leg 2: Biome: There is no biome"),
        ("odds_climb", {"leg_floors": ["1"] * 101}, "at most 100 legs"),
        ("odds_what_if", {"items.gone": "5"}, "a row that is gone"),
        ("odds_what_if", {dial(draft, "settings", "floorCount"): "5"}, "one that is no weight"),
    ]:
        page = signed_in.get(draft.url(view), query)
        assert (page.status_code, message in page.text) == (400, True), message


def test_the_heat_map_opens_shops_and_marks_thin_pools(draft, signed_in):
    uid = row_of(stored(draft), "items", "spear.icicle").uid
    for url in (draft.url("odds_map", of="spear.icicle"), draft.url("item_odds", uid)):
        text = signed_in.get(url).text
        link = re.escape(escape(draft.url("circle", floor=5, biome="glacier")))
        assert re.search(f'{link}"[^>]*>{percent(chance(draft, "spear.icicle", 5, "glacier"))}', text)
        assert "Thin: pool of" not in text
    save(draft, change("settings", "shopSlots", value=20), add("floor_weights", from_floor=30, tier=1, weight=0))
    text = signed_in.get(draft.url("odds_map", of="tier:1")).text
    assert "Thin: pool of 34" in text
    assert "Empty pool" in text


def test_why_links_each_factor_to_its_cell(draft, signed_in):
    text = signed_in.get(draft.url("odds_why", item="잿불 철퇴", biome="forge", floor=6, arcane=1)).text
    for table, key, column in [
        ("items", "mace.cinder", "weight"),
        ("floor_weights", (5, 1), "weight"),
        ("biome_weights", ("forge", "metal"), "percent"),
        ("tiers", 1, "arcane_percent"),
    ]:
        assert escape(draft.url("table", table, row=row_of(stored(draft), table, key).uid, column=column)) in text
    too_high = signed_in.get(draft.url("odds_why", item="dagger.basic", floor=13)).text
    assert "Its last floor is 12." in too_high
    assert "Items › Max floor</a>" in too_high


def test_a_what_if_saves_nothing_until_it_is_applied_once(draft, signed_in):
    revision, before = draft.revision, chance(draft, "bow.basic", 1, "forest")
    tried = {dial(draft, "items", "bow.basic"): "1,000", dial(draft, "settings", "shopSlots"): "5"}
    page = signed_in.get(draft.url("odds_what_if", q="bow.basic", **tried))
    [(_, _, shift)] = page.context["item_rows"]
    assert (shift.before, chance(draft, "bow.basic", 1, "forest")) == (before, before)
    for _ in range(2):
        signed_in.post(draft.url("odds_apply"), apply_form(page) | {"reason": "More bows"})
    assert chance(draft, "bow.basic", 1, "forest") == shift.after > before
    [change_set] = draft.change_sets.filter(revision__gt=revision)
    assert (change_set.reason, change_set.changes.count()) == ("More bows", 2)


def test_an_item_keeps_its_row_when_its_weight_goes_to_or_from_zero(draft, signed_in):
    save(draft, change("items", "bow.basic", weight=0))
    tried = {dial(draft, "items", "bow.basic"): "7", dial(draft, "items", "dagger.basic"): "0"}
    rows = signed_in.get(draft.url("odds_what_if", **tried)).context["item_rows"]
    moved = [(each.row.id, shift.before > 0, shift.after > 0) for each, typed, shift in rows if typed]
    assert moved == [("dagger.basic", True, False), ("bow.basic", False, True)]


def test_a_what_if_warns_of_bad_values_and_new_errors(draft, signed_in):
    page = signed_in.get(draft.url("odds_what_if", **{dial(draft, "settings", "shopSlots"): "21"}))
    assert ("shopSlots is 1 to 20." in page.text, page.context["changes"]) == (True, [])
    page = signed_in.get(draft.url("odds_what_if", **{dial(draft, "floor_weights", (1, tier)): "0" for tier in (1, 2)}))
    assert "Would block the export" in page.text


def test_applying_refuses_a_stale_what_if_and_a_viewer(draft, signed_in, viewer):
    bow = dial(draft, "items", "bow.basic")
    form = apply_form(signed_in.get(draft.url("odds_what_if", **{bow: "50", dial(draft, "tiers", 1): "9"})))
    revision = save(draft, change("items", "bow.basic", weight=11)).revision
    page = signed_in.post(draft.url("odds_apply"), form | {"reason": "Kept"}, follow=True)
    assert "Someone has changed this from “10” to “11”" in page.text
    assert (apply_form(page)[bow], 'value="Kept"' in page.text) == ("50", True)
    signed_in.force_login(viewer)
    assert signed_in.post(draft.url("odds_apply"), apply_form(page)).status_code == 403
    draft.refresh_from_db()
    assert draft.revision == revision


def test_a_goal_is_applied_with_the_chance_that_it_promised(draft, signed_in):
    page = signed_in.get(draft.url("odds_goal", item="mace.cinder", floor=5, biome="forest", percent="10%"))
    assert all(shift.change < 0 for shift in page.context["others"])
    signed_in.post(draft.url("odds_apply_goal"), apply_form(page))
    assert chance(draft, "mace.cinder", 5, "forest") == page.context["achieved"].after == pytest.approx(0.1, abs=0.001)


def test_a_climb_reads_its_legs_from_the_address(draft, signed_in):
    legs = {"leg_floors": ["2-3", "", "9"], "leg_biome": ["forest", "forge", "glacier"], "leg_rerolls": ["0", "0", "1"]}
    page = signed_in.get(draft.url("odds_climb"), legs | {"of": "spear.icicle", "leg_arcane": ["0", "0", "1"]})
    misses = (1 - chance(draft, "spear.icicle", 2, "forest")) * (1 - chance(draft, "spear.icicle", 9, "glacier", True))
    assert f'id="climb-chance">{percent(1 - misses**2)}<' in page.text


def test_found_seeds_hold_the_items_and_a_failed_search_says_so(draft, signed_in, command):
    page = signed_in.get(draft.url("odds_seeds", items="dagger.basic, Novice Bow", floor=3, reroll=1))
    seed = page.context["found"][-1][0]
    offers = command("offers", "--floor=3", "--biome=forest", "--reroll=1", f"--seed={seed}", "--json").json["offers"]
    assert {"dagger.basic", "bow.basic"} <= {offer["id"] for offer in offers}
    assert "No seed can give" in signed_in.get(draft.url("odds_seeds", items="spear.icicle", biome="forge")).text
    last = signed_in.get(draft.url("odds_seeds", items="dagger.basic,amulet.ember", start=2**32 - 3)).text
    assert ("None among seeds 4,294,967,293 to 4,294,967,295" in last, "Search on" in last) == (True, False)


def test_the_three_published_formats_agree(draft, signed_in):
    save(draft, change("items", "spear.icicle", name="=1+1<i>"))
    files = {kind: signed_in.get(draft.url("odds_table", kind, language="ko")) for kind in publishing.MOST_ROWS}
    header, *rows = csv.reader(io.StringIO(files["csv"].content.decode("utf-8-sig")))
    figure = five_digits(chance(draft, "spear.icicle", 6, "glacier"))
    assert ["서리 회랑", "일반", "5", "7", "spear.icicle", "'=1+1<i>", "1", figure] in rows
    assert {len(row[-1].replace(".", "").lstrip("0")) for row in rows} == {5}
    sheet = list(load_workbook(io.BytesIO(files["xlsx"].content)).active.values)
    assert (list(sheet[0]), [row[-1] for row in sheet[1:]]) == (header, [float(row[-1]) for row in rows])
    html = files["html"].text
    assert re.findall(r"<td>([\d.]+)%</td>", html) == [row[-1] for row in rows]
    assert f"<td>=1+1&lt;i&gt;</td><td>1</td><td>{figure}%</td>" in html
    assert '<html lang="ko">' in html
    assert not re.search(r'src=|href="[^#]|<script', html)
    assert "Frost Gallery,Arcane,1,4" in signed_in.get(draft.url("odds_table", "csv", language="en")).text


def test_a_table_past_the_limit_is_refused_until_it_is_narrowed(draft, signed_in, monkeypatch):
    monkeypatch.setitem(publishing.MOST_ROWS, "xlsx", 200)
    refused = signed_in.get(draft.url("odds_table", "xlsx"))
    assert (refused.status_code, "This format takes 200 rows." in refused.text) == (400, True)
    assert f'hx-get="{draft.url("odds_publish")}"' in refused.text
    assert signed_in.get(draft.url("odds_table", "xlsx", only_biome="forge", floors="1-4")).status_code == 200


def test_the_panel_goes_to_the_selected_row(draft, signed_in):
    def panel(table, key, **query):
        uid = row_of(stored(draft), table, key).uid
        context = signed_in.get(draft.url("odds_panel", table=table, row=uid, **query)).context
        return context["floor"], context["biome"].id, context["arcane"], getattr(context["subject"], "key", None)

    assert panel("biome_weights", ("forge", "fire"), floor=9) == (9, "forge", False, "tag:fire")
    assert panel("floor_weights", (10, 2)) == (10, "forest", False, "tier:2")
    assert panel("floor_weights", (10, 2), floor=12)[0] == 12
    assert panel("tiers", 3) == (1, "forest", True, "tier:3")
    assert panel("items", "spear.icicle", biome="forge") == (1, "forest", False, "spear.icicle")
    save(
        draft,
        delete("biomes", "library"),
        *(delete("biome_weights", ("library", tag)) for tag in ("magic", "utility", "accessory", "blade")),
    )
    assert panel("settings", "shopSlots", biome="library", opened="earlier") == (1, "forest", False, None)


def test_a_long_name_is_cut_in_pages_and_whole_in_the_published_table(draft, signed_in):
    name = "Bow" * 60
    save(draft, change("items", "bow.basic", name_en=name))
    page = signed_in.get(draft.url("odds")).text
    assert f"{name[:39]}…" in page and name[:41] not in page
    assert name in signed_in.get(draft.url("odds_table", "csv", floors=1)).text


def test_the_panel_beside_a_grid_says_how_to_fill_an_empty_pool(draft, signed_in):
    save(draft, *(change("items", item.id, shop_pool=False) for item in stored(draft).rows("items")))
    panel = signed_in.get(draft.url("odds_panel", table="items")).text
    assert "An item needs Shop pool turned on" in panel and "on average" not in panel


@pytest.mark.parametrize("view", [each for each in PAGES if each != "odds_what_if"])
def test_what_ifs_go_to_every_tab_and_back(draft, signed_in, view):
    name = dial(draft, "items", "bow.basic")
    page = signed_in.get(draft.url("odds_what_if", item="bow.basic", tab=view, **{name: 77}), follow=True)
    assert f'type="hidden" name="{name}" value="77"' in page.text
    counts = view in ("odds", "odds_map", "odds_why", "odds_climb")
    assert ("With your what-ifs" in page.text, "do not count here" in page.text) == (counts, not counts)
    back = signed_in.get(unescape(re.search('href="([^"]*)" data-tab="odds_what_if"', page.text)[1]))
    assert [value for _dial, value in back.context["changes"]] == [77]
    assert name not in page.context["untried_url"]


def test_a_tab_answers_with_the_what_ifs_as_it_will_once_they_are_saved(draft, signed_in):
    def answers(**tried):
        why = signed_in.get(draft.url("odds_why", item="bow.basic", **tried)).context
        climb = signed_in.get(draft.url("odds_climb", of="tier:1", **tried)).context
        heat = signed_in.get(draft.url("odds_map", of="category:weapon", **tried)).context
        return why["chance"], why["share"], climb["stops"][-1].in_one_shop, heat["heat_rows"][0][1][0].chance

    name, before = dial(draft, "items", "bow.basic"), answers()
    assert answers(**{name: "many"}) == before
    tried = answers(**{name: 77, dial(draft, "items", "antidote.herb"): 0})
    save(draft, change("items", "bow.basic", weight=77), change("items", "antidote.herb", weight=0))
    assert before != tried == answers()


def test_applying_a_goal_keeps_the_other_what_ifs(draft, signed_in):
    bow, herb = dial(draft, "items", "bow.basic"), dial(draft, "items", "antidote.herb")
    page = signed_in.get(draft.url("odds_goal", item="bow.basic", percent=20, **{bow: 77, herb: 3}))
    action = unescape(re.search(r'<form id="apply".*?action="(.*?)"', page.text, re.DOTALL)[1])
    after = signed_in.post(action, apply_form(page), follow=True)
    assert row_of(stored(draft), "items", "bow.basic").weight == page.context["goal"].weight
    assert after.context["tried"] == {herb: "3"}


@pytest.mark.parametrize("view", ["odds", "odds_map"])
def test_the_preview_that_a_tab_opens_draws_with_the_what_ifs(draft, signed_in, view):
    def shops(page):
        return [[offer.item.id for offer, _ in offers] for _, offers, _ in page.context["shops"]]

    name = dial(draft, "items", "bow.basic")
    tab = signed_in.get(draft.url(view, of="tier:1", **{name: 7777}))
    preview = signed_in.get(unescape(re.search(r'href="([^"]*/circle/\?floor[^"]*)"', tab.text)[1]))
    assert "With your what-ifs" in preview.text and f'type="hidden" name="{name}" value="7777"' in preview.text
    to_the_lab = re.findall(r'href="([^"]*\?[^"]*floor=[^"]*)">\s*(?:All odds here|Change them|in )', preview.text)
    assert len(to_the_lab) == 6 and all("=7777" in each for each in to_the_lab)
    untried = draft.url("circle") + preview.context["untried_url"]
    before = shops(signed_in.get(untried))
    save(draft, change("items", "bow.basic", weight=7777))
    assert before != shops(preview) == shops(signed_in.get(untried))
