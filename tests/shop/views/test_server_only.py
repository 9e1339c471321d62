"""The page Server only, and the client's files on the export page."""

import io
from zipfile import ZipFile

from economy.export.left_out import left_out
from tests.building import add, change, save, stored


def post(client, draft, table, tick=(), seen=()):
    return client.post(draft.url("server_only"), {"table": table, "tick": tick, "seen": seen})


def test_it_marks_built_in_and_own_columns_and_tables_and_takes_marks_back(heroes, signed_in):
    save(heroes, add("custom_columns", name="bias", type="whole"))
    post(signed_in, heroes, "items", ["weight", "bias"])
    post(signed_in, heroes, "heroes", ["hp"])
    post(signed_in, heroes, "tips", [""])
    post(signed_in, heroes, "tiers", [""])
    gone = left_out(stored(heroes))
    assert gone.column_names == ["items.weight", "items.bias", "heroes.hp"]
    assert [table.name for table in gone.tables] == ["tiers", "tips"]
    for table, seen in (("items", ["weight", "bias"]), ("heroes", ["hp"]), ("tips", [""]), ("tiers", [""])):
        assert post(signed_in, heroes, table, seen=seen).status_code == 302
    assert not left_out(stored(heroes))


def test_what_is_gone_or_cannot_be_marked_is_refused(draft, signed_in, client, viewer):
    asked = [("pets", ""), ("items", "colour"), ("items", "id"), ("gold_prices", "price")]
    assert {post(signed_in, draft, table, [name]).status_code for table, name in asked} == {422}
    client.force_login(viewer)
    assert post(client, draft, "items", ["weight"]).status_code == 403
    assert not left_out(stored(draft))


def test_each_way_to_the_clients_files_leaves_the_column_out(draft, signed_in):
    save(draft, add("server_only", table="items", column="weight"), change("items", "bow.basic", weight=987654))

    def has_it(view, *names, **query):
        content = signed_in.get(draft.url(view, *names, **query)).content
        return b"987654" in (content if names else ZipFile(io.BytesIO(content)).read("shop-data.json"))

    for place in (
        ["game_export_zip"],
        ["game_export_file", "shop-data.json"],
        ["read_exported_file", "shop-data.json"],
    ):
        assert [has_it(*place), has_it(*place, client=1)] == [True, False]
    assert "--client" in signed_in.get(draft.url("game_export", client=1)).text
