"""A hub as the game saves it, under the game's own field names, and bringing an old save up to date."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from economy.modules.academy.catalog import WALLET_PREFIX, catalog_of
from economy.modules.academy.hub.state import Carriage, Hub, Packed, Run, Stack, Visit
from economy.modules.academy.tables import WALLET_MIGRATIONS
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot

# Followed by the legacy tier.
OCHL_WALLET_PREFIX = "item.wallet.ochl."


def migrate_wallets(snapshot: Snapshot, hub: Hub) -> Hub:
    """The hub at the highest of its present and mapped steps, without wallet items."""
    ids = [stack.id.lower() for stack in hub.warehouse]
    tiers = [
        hub.legacy_tier,
        *(each.removeprefix(OCHL_WALLET_PREFIX) for each in ids if each.startswith(OCHL_WALLET_PREFIX)),
    ]
    steps = [row.step for tier in tiers if (row := snapshot[WALLET_MIGRATIONS].find(tier))]
    kept = tuple(stack for stack in hub.warehouse if not _is_wallet(snapshot, stack.id))
    return replace(hub, step=max([hub.step, *steps]), warehouse=kept, legacy_tier=None)


def _is_wallet(snapshot: Snapshot, item_id: str) -> bool:
    item = snapshot[ITEMS].find(item_id)
    return catalog_of(snapshot).is_wallet(item) if item else item_id.lower().startswith(WALLET_PREFIX)


def to_save(hub: Hub) -> dict[str, Any]:
    run = hub.run
    return {
        "metaGold": hub.gold,
        "vaultOchl": hub.vault,
        "walletOchl": hub.wallet,
        "ochlWalletStep": hub.step,
        "hubWarehouse": [
            {"id": stack.id, "qty": stack.qty} | _if_set("chimeraHatchReadyAt", stack.hatch_ready_at)
            for stack in hub.warehouse
        ],
        "carriages": [{"hours": each.hours, "endsAt": each.ends_at} for each in hub.carriages],
        "run": run
        and {
            "ochlReserve": run.reserve,
            "ruins": run.ruins,
            "backpack": [asdict(packed) for packed in run.backpack],
            "circle": run.circle and asdict(run.circle) | {"sold": list(run.circle.sold)},
        },
    } | _if_set("ochlWalletTier", hub.legacy_tier)


def _if_set(name: str, value: object) -> dict[str, Any]:
    return {} if value is None else {name: value}


def from_save(save: Mapping[str, Any]) -> Hub:
    """The reverse of `to_save`, for what it wrote. Nothing is checked."""
    run = save["run"]
    if run:
        visit = run["circle"] and Visit(**run["circle"] | {"sold": tuple(run["circle"]["sold"])})
        run = Run(run["ochlReserve"], run["ruins"], tuple(Packed(**each) for each in run["backpack"]), visit)
    return Hub(
        save["metaGold"],
        save["vaultOchl"],
        save["walletOchl"],
        save["ochlWalletStep"],
        tuple(Stack(row["id"], row["qty"], row.get("chimeraHatchReadyAt")) for row in save["hubWarehouse"]),
        tuple(Carriage(row["hours"], row["endsAt"]) for row in save["carriages"]),
        run,
        save.get("ochlWalletTier"),
    )
