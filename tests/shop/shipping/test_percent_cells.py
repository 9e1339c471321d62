"""A changed percentage has its sign wherever the change is shown."""

from tests.building import add, change, save, stored
from tests.shop.shipping.steps import go_live


def shown_everywhere(draft, command, client, step):
    go_live(draft)
    save(draft, step)
    pages = (client.get(url).text for url in (draft.url("review"), draft.url("change_set", draft.revision)))
    return [command("diff", "1", "main").out, *pages]


def test_a_percent_column(draft, command, admin_client):
    row = next(iter(stored(draft).rows("tiers")))
    step = change("tiers", row.tier, arcane_percent=73)
    for text in shown_everywhere(draft, command, admin_client, step):
        assert f"{row.arcane_percent}%" in text and "73%" in text
    assert command("diff", "1", "main", "--json").json["changes"][0]["after"] == 73


def test_the_percent_of_an_event(draft, command, admin_client):
    key = {"event": "sale", "table": "gold_prices", "key": "dagger.basic", "column": "price"}
    save(draft, add("modules", module="calendar", on=True))
    save(draft, add("events", id="sale", name="Sale", starts="2090-01-01", ends="2090-01-02"))
    save(draft, add("event_changes", **key, how="percent", value="80"))
    for text in shown_everywhere(draft, command, admin_client, change("event_changes", (*key.values(),), value="70")):
        assert "−20%" in text and "−30%" in text
