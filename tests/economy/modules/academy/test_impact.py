import pytest

from economy.checks.impact import Impact, impact
from economy.checks.impact_markdown import as_markdown
from economy.modules import built_in_schema
from economy.modules.academy.circle.cell import cell_odds
from economy.modules.academy.circle.subjects import tier_subjects
from economy.modules.academy.simulate.running import find_persona, simulate
from economy.tables.snapshot import Snapshot
from tests.building import add, change, delete, edited, empty_snapshot
from tests.odd_data import odd_snapshot


def sentences(before, after):
    return [str(sentence) for section in impact(before, after) for sentence in section.sentences]


def told(before, *edits):
    """Without the simulations, which have tests of their own."""
    after = edited(before, *edits)
    quick = [
        describe
        for part in before.declared.parts(Impact, {"shop", "items"})[::-1]
        for describe in part.sections.values()
        if describe.__module__ != "economy.modules.academy.impact.pace"
    ]
    return [str(sentence) for describe in quick for sentence in describe(before, after)]


def test_no_change_reports_no_difference_even_where_every_row_is_another_object(sample):
    rows = {
        name: [table.make_row(table.data_of(row)) for row in sample[table]] for name, table in sample.tables.items()
    }
    assert sentences(sample, sample) == sentences(sample, Snapshot.of(built_in_schema(), rows)) == []


def test_notes_and_guesses_change_nothing_for_players(sample):
    edits = change("wallet_ladder", 3, note="Agreed"), change("personas", "casual", clear_percent=20)
    assert sentences(sample, edited(sample, *edits)) == []


def test_a_cheaper_step_in_clears_and_for_simulated_players(sample):
    after = edited(sample, change("wallet_ladder", 7, cost=800))
    found = sentences(sample, after)
    assert found[:3] == [
        "Step 7 takes 24 clears, was 26.",
        "Step 7 costs 800 Ochl, was 1,000.",
        "Step 8 takes 34 clears, was 36.",
    ]
    was, now = (
        simulate(side, find_persona(side, "regular"), 2000, 50, 1).steps[7].runs(50) for side in (sample, after)
    )
    assert f"For half of Regular players, step 7 takes {now} runs (day 10), was {was} runs (day 10)." in found


def test_a_weight_does_not_show_up_as_noise_in_the_ladders_pace(sample):
    assert sentences(sample, edited(sample, change("items", "bow.basic", weight=11))) == [
        "Novice Bow (bow.basic) on floors 1–4 in Mosswood: 31.63% of shops, was 29.33%.",
        "Items whose chance moves by less than one point anywhere: 53.",
    ]


def test_a_tiers_share_of_shops_is_the_exact_odds_on_just_the_floors_that_change(sample):
    edit = change("floor_weights", (10, 3), weight=20)
    sides = sample, edited(sample, edit)
    was, now = (cell_odds(side, 11, "forest").chance_of_any(tier_subjects(side)[2]) for side in sides)
    lines = [each for each in told(sample, edit) if each.startswith("Tier 3") and "Mosswood" in each]
    assert lines[1:] == [f"Tier 3 on floors 10–12 in Mosswood: {now:.0%} of shops, was {was:.0%}."]
    assert lines[0].startswith("Tier 3 on floors 13–16 in Mosswood")


def test_a_target_that_tips_over(sample):
    dear = edited(sample, change("wallet_ladder", 1, cost=400))
    assert sentences(sample, dear)[0] == "Now missed: 50% of Regular players reach step 1 in 2–3 runs. It takes 4 runs."
    assert sentences(dear, sample)[0].startswith("Now met: 50%")


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        (
            change("wallet_ladder", 2, pay_source="wallet"),
            "Nobody gets past step 1. That takes 240 Ochl from the wallet",
        ),
        (change("wallet_ladder", 1, capacity=140), "The 24-hour pass needs wallet step 2, was 1."),
        (change("wallet_ladder", 3, capacity=450), "An old “s” wallet becomes step 3 and holds 450, was 3 and 400."),
        (change("wallet_ladder", 4, band="S"), "Step 4 is in band S, was M."),
        (change("settings", "walletMaxStep", value=6), "Players can get as far as step 6, was 15."),
        (change("settings", "firstChapterSpill", value=170), "Step 1 takes 1 clear, was 2."),
        (change("carriage_passes", 6, price=20_000), "No wallet can pay for the 6-hour pass any more."),
        (delete("carriage_passes", 6), "The 6-hour pass is no longer sold."),
        (delete("wallet_migrations", "m"), "An old “m” wallet no longer becomes a step."),
        (change("material_prices", 1, gold=2), "★1 materials to sell for Novice Dagger (dagger.basic): 110, was 55."),
        (delete("gear_prices", 3), "Tier-3 gear no longer sells."),
        (
            change("gear_prices", 3, gold=190),
            "Buying in the circle and selling in the hub gives at best 2 gold per Ochl, was 0.32.",
        ),
        (change("gold_prices", "bow.basic", position=0), "The shelf has a new order: Novice Bow, Novice Dagger"),
        (change("tiers", 3, arcane_percent=400), "Tier 3 on floors 10–12 in Mosswood, arcane: "),
        (change("items", "bow.thorn", shop_pool=False), "Briar Bow (bow.thorn) is no longer offered."),
        (change("items", "bow.thorn", circle_price=9), "Briar Bow (bow.thorn) costs 9 Ochl on floor 1, was 43 Ochl."),
        (change("items", "mat.hide", tier=2), "Beast Hide (mat.hide) sells for 10 gold, was 4."),
        (change("items", "mat.hide", id="mat.pelt"), "Gone from the game, though players may own them: Beast Hide"),
        (change("items", "mat.hide", stack_size=5), "“Stack size” changes for Beast Hide (mat.hide)."),
        (add("biomes", id="swamp", name="Swamp"), "The biome Swamp is new."),
        (change("biomes", "forge", name="Forge"), "forge is called “Forge”, was “잿불 용광로”."),
    ],
)
def test_each_kind_of_change_is_told(sample, edit, sentence):
    assert any(each.startswith(sentence) for each in told(sample, edit))


def test_every_setting_is_told(sample):
    for row in sample.rows("settings"):
        assert told(sample, change("settings", row.key, value=row.value - 1)), row.key


def test_a_category_that_counts_as_another_is_told():
    edit = change("custom_categories", "Relic", counts_as="utility")
    assert "Relic counts as “Utility”, was “Accessory”." in told(odd_snapshot(), edit)


def test_games_with_nothing_in_common_compare_in_both_directions():
    for before, after in ((empty_snapshot(), odd_snapshot()), (odd_snapshot(), empty_snapshot())):
        assert len(sentences(before, after)) > 20


def test_in_markdown_text_stays_text(sample):
    after = edited(sample, add("items", id="a.__b__", name="*x*", category="scrap"))
    assert as_markdown(impact(sample, after), "a_b", "main") == (
        "## What changes for players: a\\_b → main\n\n### Items\n\n- New in the game: \\*x\\* (a.\\_\\_b\\_\\_).\n"
    )
