"""1.0.0 made a draft forget a merge that was taken back. Now lineage only grows, and shop.actions.reversals follows."""

from typing import Any

from django.db import migrations

# Each checkpoint's ancestors, and theirs.
Ancestors = dict[int, set[int]]


def merged_before(checkpoint: Any) -> list[int]:
    """What merges had brought its draft by then, whether or not they were taken back."""
    made = checkpoint.draft and checkpoint.draft.change_sets.filter(stamp=checkpoint.stamp).first()
    intakes = checkpoint.draft.intakes.filter(change_set__revision__lte=made.revision) if made else []
    return [pk for intake in intakes for pk in intake.brought]


def close_ancestors(game: Any) -> Ancestors:
    closed: Ancestors = {}
    for checkpoint in game.checkpoints.defer("tables").order_by("pk"):
        ancestors: set[int] = set()
        for pk in sorted([*checkpoint.ancestors, *merged_before(checkpoint)], reverse=True):
            if pk not in ancestors:
                ancestors |= {pk, *closed[pk]}
        closed[checkpoint.pk] = ancestors
        if ancestors != set(checkpoint.ancestors):
            checkpoint.ancestors = sorted(ancestors)
            checkpoint.save(update_fields=["ancestors"])
    return closed


def still_counts(intake: Any, reversal: Any, intakes: list[Any], closed: Ancestors) -> bool:
    """Not once the same draft has been merged again."""
    newest = max(intake.brought)
    if intake.undone:
        again = (each for each in intakes if newest in each.brought and not each.undone)
        return all(each.change_set and each.change_set.revision < reversal.revision for each in again)
    later = (each for each in intakes if each.change_set and each.change_set.revision > reversal.revision)
    return not any(newest in closed[pk] for each in later for pk in each.brought)


def mark_settled_reversals(reversal_model: Any, draft: Any, intakes: list[Any], closed: Ancestors) -> None:
    merges = {intake.change_set_id: intake for intake in intakes if intake.change_set_id}
    reversals: dict[Any, list[Any]] = {}
    for change_set in draft.change_sets.filter(reverts__isnull=False).order_by("revision"):
        if intake := merges.get(change_set.reverts_id):
            merges[change_set.pk] = intake
            reversals.setdefault(intake, []).append(change_set)
    for intake, settled in reversals.items():
        if intake.brought and still_counts(intake, settled[-1], intakes, closed):
            settled.pop()
        reversal_model.objects.bulk_create(reversal_model(change_set=each) for each in settled)


def name_release(game: Any, draft: Any) -> None:
    """The history of a hotfix starts with “#3 → name”, and a fork is younger than its parent."""
    origin = draft.change_sets.filter(revision=1, door="setup").values_list("reason", flat=True).first() or ""
    number = origin.partition(" → ")[0].removeprefix("#")
    if draft.parent_id:
        draft.release_id = game.drafts.get(pk=draft.parent_id).release_id
    elif origin.startswith("#") and number.isdecimal():
        draft.release = game.releases.filter(number=int(number)).defer("archive").first()
    draft.save(update_fields=["release"])


def upgrade(apps: Any, schema_editor: object) -> None:
    for game in apps.get_model("shop", "Game").objects.all():
        closed = close_ancestors(game)
        for draft in game.drafts.order_by("pk"):
            name_release(game, draft)
            intakes = list(draft.intakes.select_related("change_set").order_by("pk"))
            mark_settled_reversals(apps.get_model("shop", "Reversal"), draft, intakes, closed)
            held = set(draft.checkpoints.values_list("pk", flat=True)).union(*(each.brought for each in intakes))
            if forgotten := set().union(*(closed[pk] for pk in held)) - held:
                draft.intakes.create(brought=sorted(forgotten))


class Migration(migrations.Migration):
    dependencies = [("shop", "0014_merge_bases")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
