import re
from html import unescape

from economy.changes import Add
from shop.actions.edit import apply_edits
from shop.actions.saved_views import save_view
from shop.models import Door
from tests.building import change, save
from tests.own_tables import own_table
from tests.shop.shipping.steps import fork, go_live


def titles(response):
    return re.findall(r'<canvas role="img" aria-label="(.*?)"', response.text)


def more(response):
    return next(map(unescape, re.findall(r'id="more-curves".*?hx-(?:get|post)="(.*?)"', response.text, re.S)), None)


def test_many_curves_come_a_few_at_a_time_in_review_and_in_a_merge(signed_in, other_draft):
    stats = {f"stat{number}": "whole" for number in range(8)}
    edits = own_table("levels", {"level": "whole", **stats}, [(at, *[at] * 8) for at in (1, 2, 3)], key=("level",))
    apply_edits(other_draft, edits, author=None, door=Door.GRID)
    copy = fork(other_draft)
    apply_edits(copy, [Add("levels", {"level": 4, **dict.fromkeys(stats, 9)})], author=None, door=Door.GRID)
    every = [f"levels › {name}" for name in stats]

    first = signed_in.get(signed_in.get(copy.url("review")).context["impact_url"])
    rest = signed_in.get(more(first))
    assert (titles(first), titles(rest), more(rest)) == (every[:6], every[6:], None)

    def asked(address, by):
        return signed_in.post(address, headers={"HX-Request": "true", "HX-Trigger": by})

    merged = asked(other_draft.url("merge", **{"from": copy.name}), "impact")
    assert titles(merged) + titles(asked(more(merged), "more-curves")) == every


def test_the_chart_of_a_saved_view_is_drawn(signed_in, draft):
    go_live(draft)
    save(draft, change("carriage_passes", 6, price=999))
    save_view(draft.game, "carriage_passes", "Prices", {}, "chart=price&against=hours", author=None)
    assert "Carriage passes › Price" in titles(signed_in.get(draft.url("impact", **{"from": 1})))
