"""Seeded calendars on a game that is exported in every shape."""

import random
from contextlib import suppress
from datetime import timedelta
from functools import cache

from economy.changes import Add, Refused, plan_edits
from economy.modules.calendar.effects import why_not_changeable
from tests.building import sample_snapshot
from tests.economy.modules.calendar.games import day
from tests.own_tables import own_table, refers_to, with_edits

PLAYERS = (None, "", "1", "p-42", "기사😀", "\ud800")
# Without the settings, whose limits most percents would break.
_TABLES = "items gold_prices material_prices wallet_ladder currencies guilds members perks config tips constants"
_WORDS = ["불 <b>", "__proto__", '"', "2026-12-25T06:00:00Z"]


@cache
def shaped_game():
    """The academy's look-ups and formulas, and own tables as a list, by key, nested and as one object."""
    guild = {"id": "text", "name": "text", "souls": "big", "rate": "decimal", "dues": "whole", "opens": "datetime"}
    guilds = [(name, name, 10**25 + at, 1.1 * at) for at, name in enumerate(["__proto__", "a", "b", "7", "c"])]
    member = {"rank": "whole", "id": "whole", "guild": refers_to("guilds"), "pay": "whole"}
    member |= {"secret": {"type": "whole", "designers_only": True}, "tags": "list"}
    members = [(at % 2, at, "abc"[at % 3], None, at * 11, "x, y") for at in range(7)]
    perks = [(guild, level, level * 10, level == 1) for guild in "ab" for level in (1, 2)]
    perk = {"guild": "text", "level": "whole", "power": "whole", "free": "yes_no"}
    return with_edits(
        sample_snapshot(),
        [
            *(Add("modules", {"module": name}) for name in ("calendar", "currencies")),
            Add("currencies", {"id": "gem", "name": "Gem", "maximum": 2**53 - 9}),
            Add("currencies", {"id": "dust", "name": "Dust", "maximum": 500}),
            *own_table("guilds", guild, guilds, shape="by_key"),
            *own_table("members", member, members, shape="nested", parent="guilds"),
            *own_table("perks", perk, perks, key=("guild", "level"), shape="by_key"),
            *own_table("config", {"id": "text", "value": "decimal"}, [("speed", 1.5), ("luck", 3)], shape="object"),
            *own_table("tips", {"text": "text", "weight": "whole"}, [("A", 1), ("A", 1), ("B", 3), ("C", 3)], key=()),
            Add("formulas", {"table": "members", "column": "pay", "formula": "secret * 2 + rank"}),
            Add("formulas", {"table": "guilds", "column": "dues", "formula": "SUMIF(members.guild, id, members.pay)"}),
        ],
    )


@cache
def random_calendar(seed, events=6):
    """Its events crowd into a few days and onto a few rows, so that they meet. Its rules may find errors."""
    dice, game = random.Random(seed), shaped_game()
    for number in range(events):
        start = day(dice.randrange(4)) + timedelta(milliseconds=dice.choice([0, 0, 1, 999]))
        end = dice.choice([None, *(day(4 + more) for more in range(2)), start + timedelta(days=1)])
        name, share = f"{dice.choice(['e', 'E', '행사'])}{number}", dice.choice([100, 100, 100, 100, 50, 33.3, 0])
        game = with_edits(
            game, [Add("events", {"id": name, "name": name, "starts": start, "ends": end, "share": share})]
        )
        for _ in range(8):
            with suppress(Refused):
                game = plan_edits(game, [Add("event_changes", {"event": name, **_change(dice, game)})]).after
    return game


def _change(dice, game):
    table = game.tables[dice.choice(_TABLES.split())]
    rows = list(game[table])
    cells = {"table": table.name, "key": table.key_text(dice.choice(rows[:4]))}
    if dice.random() < 0.2:
        return cells | {"how": "only"}
    columns = [each for each in table.data_columns if not why_not_changeable(table, each)]
    column = dice.choice(columns + [each for each in columns if each.type.is_amount] * 3)
    if (column.type.is_amount or table.name == "constants") and dice.random() < 0.7:
        return cells | {"column": column.name, "how": "percent", "value": dice.choice(["50", "87.5", "120", "300"])}
    value = dice.choice([column.type.show(column.of(dice.choice(rows)))] * 2 + [dice.choice(_WORDS), "", "3"])
    return cells | {"column": column.name, "how": "set", "value": value}
