"""What `pull` and the client's view cost beyond the export that they come from."""

import json
from collections.abc import Callable
from itertools import count

from bench.harness import in_turns, report_at_most
from bench.large_game import large_game
from economy.changes import Add, Update, plan_edits
from economy.export import data_file
from economy.export.files import written_targets
from economy.export.left_out import client_view
from economy.export.served_definitions import read_definitions, write_definitions
from economy.tables.game_settings import TYPESCRIPT
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from shop.snapshots import snapshot_of


def run() -> None:
    draft = large_game()
    game = plan_edits(snapshot_of(draft), [Add("server_only", {"table": "loot_entries", "column": "weight"})]).after
    stored, sent = to_bytes(game), write_definitions(game, "")
    pulled, exported = in_turns(
        lambda: written_targets(read_definitions(game.declared, json.loads(sent)).snapshot, (TYPESCRIPT,)),
        lambda: written_targets(from_bytes(game.declared, stored), (TYPESCRIPT,)),
        repeat=3,
    )
    report_at_most("Writing from the definitions, against from a stored release", pulled, exported, 1.2)
    client, server = in_turns(_after_an_edit(game, client_view), _after_an_edit(game, lambda each: each), repeat=11)
    report_at_most("The client's bundle after an edit, against the server's", client, server, 1.5)
    draft.game.delete()


def _after_an_edit(game: Snapshot, view: Callable[[Snapshot], Snapshot]) -> Callable[[], bytes]:
    offer, prices = next(iter(game.rows("merchant_offers"))), count(1000)
    data_file(view(game))

    def bundle() -> bytes:
        edit = Update("merchant_offers", offer.uid, {"price": next(prices)})
        return data_file(view(plan_edits(game, [edit]).after))

    return bundle
