"""Each rule fires on one slip in a sample that is otherwise clean, and each change is told in the impact report."""

import pytest

from economy.changes import plan_edits
from economy.changes.dependents import dependents
from economy.checks.impact import impact
from economy.checks.validation import against_live, validate
from economy.tables.derived import Grid
from tests.building import add, change, delete, edited, row_of, sample_snapshot
from tests.economy.goods.games import found, game

MODULES = ("rewards", "loot", "merchant")
SLIPS = [
    ("track-unreachable", change("reward_tracks", "chapter1", step_points=7)),
    ("track-unreachable", change("reward_tracks", "monthly", days=20)),
    ("track-unreachable", delete("missions", "first.deck")),
    ("track-beyond-pace", change("reward_tracks", "season1", pace=50)),
    ("track-empty", add("reward_tracks", id="new", name="New", kind="pass", pace=1)),
    ("track-paid-lane-empty", change("reward_tracks", "monthly", price_currency="gold", price=5)),
    ("attendance-gap", delete("track_rewards", ("monthly", 3, "free", 1))),
    ("mission-beyond-pace", change("missions", "daily.battle", count=8)),
    ("stage-stars-missing", delete("stage_stars", ("stage1.1", 2))),
    ("star-impossible", change("stage_stars", ("stage1.2", 2), threshold=101)),
    ("loot-cycle", add("loot_entries", loot_table="seals.rare", slot=9, nested="seal_roulette")),
    ("loot-cycle", add("loot_entries", loot_table="seals.rare", slot=9, nested="seals.rare", weight=0)),
    ("loot-too-large", change("loot_entries", ("seal_roulette", 1), amount=2**31 - 1)),
    ("loot-never-drops", add("loot_entries", loot_table="seals.legend", slot=9, item="SEAL.founder")),
    (
        "loot-never-drops",
        add("loot_entries", loot_table="stage_chest", slot=9, item="sword.dawn", weight=0, always=True),
    ),
    ("loot-table-empty", add("loot_tables", id="new", name="New")),
    ("loot-pity-without-jackpot", change("loot_entries", ("seal_roulette", 1), weight=0)),
    ("loot-pity-nested", add("loot_entries", loot_table="stage_chest", slot=9, nested="seal_roulette")),
    ("loot-group-unused", change("loot_tables", "stage_chest", kind="group")),
    ("loot-pays-for-itself", change("loot_tables", "seal_roulette", price_currency="gold", price=1000)),
    ("merchant-profit-loop", change("merchant_offers", "diamond.weekly", price=5000)),
    ("merchant-endless-gift", change("merchant_offers", "gold.gift", limit=None)),
    ("merchant-worse-bundle", change("merchant_offers", "gold.chest", price=600)),
    ("merchant-empty-category", add("merchant_categories", id="new", name="New")),
    ("price-above-maximum", change("merchant_offers", "shards.event", price=10_000)),
    ("reward-above-maximum", change("loot_entries", ("stage_chest", 7), max_amount=10_000)),
]


def work_out_everything(snapshot):
    for entry in snapshot.declared.parts(Grid, MODULES):
        for column in entry.derived:
            [str(figure) for figure in column.figures(snapshot).values()]
        for chart in entry.charts:
            chart(snapshot).as_json()


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    broken = edited(store := sample_snapshot("general-store"), slip)
    [finding] = found(broken, code)
    assert "{" not in finding.message and not found(store, code)
    if finding.mend:
        assert not found(plan_edits(broken, finding.mend.edits).after, code)
    work_out_everything(broken)
    for sides in ((store, broken), (broken, store)):
        assert all(str(sentence) for section in impact(*sides) for sentence in section.sentences)


@pytest.mark.parametrize(("name", "earned"), [("general-store", set()), ("skybound", {"track-beyond-pace"})])
def test_the_samples_have_only_the_warnings_that_they_earn(name, earned):
    codes = {each.code for each in validate(sample_snapshot(name)) if each.table.module in MODULES}
    assert codes == {"unconfirmed-values", *earned}


def test_a_marked_item_of_weight_0_cannot_drop():
    slip = add("loot_entries", loot_table="elite", slot=9, item="core.ss", weight=0)
    assert not found(edited(sample_snapshot("skybound"), slip), "loot-never-drops")


def test_nesting_of_any_depth_is_judged():
    tables = [add("loot_tables", id=f"t{n}", name="t") for n in range(1500)]
    chain = [add("loot_entries", loot_table=f"t{n}", slot=1, nested=f"t{n + 1}") for n in range(1499)]
    deep = game("loot", "a", *tables, *chain)
    assert [each.key for each in found(deep, "loot-too-large")] == ["t1479"]
    assert len(found(edited(deep, add("loot_entries", loot_table="t1499", slot=1, nested="t0")), "loot-cycle")) == 1
    work_out_everything(deep)
    work_out_everything(game("loot", ""))


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (
            change("reward_tracks", "event_pass", step_points=600),
            "Event Pass (event_pass) needs a pace of 429, was 358.",
        ),
        (change("reward_tracks", "event_pass", pace=400), "the first S Coupon comes on day 13, was 17."),
        (change("track_rewards", ("event_pass", 2, "paid", 1), amount=100), "gives 900 Gems in all, was 860."),
        (change("missions", "weekly.boss", count=3), "(weekly.boss) asks for boss.kill × 3 (Weekly), done on day 3"),
        (
            change("loot_entries", ("gear.s", 1), weight=2),
            "Elite gives Storm Cannon (S) in 0.75000% of tries, was 0.50000%.",
        ),
        (change("loot_entries", ("gear.ss", 1), weight=0), "with SS Coupon no longer gives Celestial Cannon (SS)."),
        (change("loot_tables", "supply", pity=20), "Tries until pity in Supply Roulette (supply): 20, was 40."),
        (change("merchant_offers", "revive", limit=1), "for 30 days takes 900 Gems, was 2,700."),
        (change("merchant_offers", "cannon.b", price=100), "Gold → Trainer Cannon (B) → Gold makes a profit of 20%."),
    ],
)
def test_impact(step, sentence):
    before = sample_snapshot("skybound")
    assert sentence in " ".join(str(each) for part in impact(before, edited(before, step)) for each in part.sentences)


def test_dependence_is_followed_across_modules():
    store = sample_snapshot("general-store")

    def depending(item):
        rows = dependents(store, store.tables["items"], row_of(store, "items", item))
        return {(each.table.name, each.table.key_text(each.row)) for each in rows}

    assert {("loot_tables", "seal_roulette"), ("merchant_offers", "seal.thunder")} <= depending("seal.thunder")
    assert {("reward_tracks", "season1"), ("loot_tables", "seal_roulette")} <= depending("coupon.rare_seal")


@pytest.mark.parametrize(
    ("table", "key", "stays_in_saves"),
    [
        ("reward_tracks", "season1", True),
        ("stages", "stage1.1", True),
        ("missions", "first.deck", True),
        ("missions", "daily.battle", False),
        ("loot_tables", "seal_roulette", True),
        ("loot_tables", "seals.rare", False),
        ("merchant_offers", "sword.dawn", True),
        ("merchant_offers", "gold.gift", False),
    ],
)
def test_renaming_a_live_row_is_warned_of_where_saves_keep_its_id(table, key, stays_in_saves):
    live = sample_snapshot("general-store")
    findings = against_live(edited(live, change(table, key, id="renamed")), live)
    assert [(each.code, each.key) for each in findings] == [("released-id-removed", key)] * stays_in_saves
