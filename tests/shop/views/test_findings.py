from economy.checks.validation import validate
from tests.building import add, change, row_of, save, stored


def press(client, draft, view, finding, **fields):
    return client.post(draft.url(view), {"finding": finding.name, "fingerprint": finding.fingerprint, **fields})


def test_the_overview_leads_with_errors_and_links_each_line_to_its_cell(signed_in, draft):
    save(draft, change("items", "mat.iron", shop_pool=True))
    page = signed_in.get(draft.url("overview")).text.replace("&amp;", "&")
    cells = [("items", "mat.iron", "shop_pool"), ("material_prices", 1, "gold"), ("tiers", 1, "price")]
    links = [
        draft.url("table", table, row=row_of(stored(draft), table, key).uid, column=column)
        for table, key, column in cells
    ]
    links.insert(1, draft.url("findings_of_rule", kind="warnings", code="ladder-unpayable"))
    assert sorted(links, key=page.index) == links


def test_an_empty_game_s_overview_says_what_to_do_next(signed_in, other_draft):
    assert "Import a spreadsheet" in signed_in.get(other_draft.url("overview")).text


def test_an_error_can_be_mended_in_a_click_but_not_accepted(signed_in, draft):
    save(draft, change("items", "mat.iron", shop_pool=True))
    [error] = validate(stored(draft)).errors
    assert press(signed_in, draft, "accept_warning", error, reason="no").status_code == 409
    press(signed_in, draft, "mend_finding", error)
    assert validate(stored(draft)).errors == []


def test_a_warning_is_accepted_with_a_reason_comes_back_and_can_be_accepted_anew(signed_in, draft):
    def warning():
        return validate(stored(draft)).named("ladder-unpayable wallet_ladder 2 cost")

    first = warning()
    assert press(signed_in, draft, "accept_warning", first, reason=" ").status_code == 409
    press(signed_in, draft, "accept_warning", first, reason="meant")
    assert warning().accepted_because == "meant"
    save(draft, change("wallet_ladder", 2, cost=250))
    assert not warning().accepted
    assert press(signed_in, draft, "accept_warning", first, reason="of the old cost").status_code == 409
    press(signed_in, draft, "accept_warning", warning(), reason="still meant")
    assert warning().accepted_because == "still meant"
    press(signed_in, draft, "reopen_warning", warning())
    assert not warning().accepted


def test_a_placeholder_is_confirmed_in_a_click(signed_in, draft):
    uid = row_of(stored(draft), "gold_prices", "bow.basic").uid
    signed_in.post(draft.url("confirm_cell"), {"table": "gold_prices", "row": uid, "column": "price", "value": "260"})
    assert row_of(stored(draft), "gold_prices", "bow.basic").source == "designed"


def test_one_button_confirms_a_table_s_conflicting_values_unless_one_has_changed(signed_in, draft):
    assert "Confirm all 14" in signed_in.get(draft.url("overview")).text
    uids = [row.uid for row in stored(draft).rows("material_prices")]
    for values, source in ((["4", "10", "12"], "conflicting"), (["4", "10", "24"], "designed")):
        fields = {"table": "material_prices", "row": uids, "column": ["gold"] * 3, "value": values}
        signed_in.post(draft.url("confirm_cell"), fields)
        assert {row.source for row in stored(draft).rows("material_prices")} == {source}


def test_a_new_game_gets_its_step_0_and_floor_weights_in_a_click_each(signed_in, other_draft):
    item = {"name": "x", "category": "utility", "shop_pool": True, "circle_price": 5}
    items = [add("items", id=f"i{n}", tier=n % 2 + 1, **item) for n in range(4)]
    save(other_draft, add("biomes", id="cave", name="Cave"), *items)
    errors = validate(stored(other_draft)).errors
    assert "Add a row to Floor weights" in errors[0].message
    for error in errors:
        press(signed_in, other_draft, "mend_finding", error)
    assert validate(stored(other_draft)).errors == []
