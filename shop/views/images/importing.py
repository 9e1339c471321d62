"""The page that matches images to rows. The files are stored as they arrive, and the form holds only their list."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from economy.changes import Refused, plan_edits
from economy.changes.image_matching import columns_for_images, naming_columns, new_image_column
from economy.tables.column_types.images import IMAGE_PATH
from economy.tables.faces import images_in_cells
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message
from shop.actions.images import apply_images, store_for_preview
from shop.actions.permissions import require_editor
from shop.images import shrinking
from shop.images.dropped import BESIDE_IMAGES, MOST_FILES, members_of_file, read_images, too_many_files
from shop.images.placing import BY_KEY, Placing, WrongPlace, placing
from shop.images.shrinking import BadImage
from shop.images.stored import lack_of, missing_images
from shop.models import Door, Draft
from shop.sheets.cells import MEGABYTE, MOST_BYTES
from shop.sheets.folders import Member, member_path
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, leave_for, render_page
from shop.views.picker import one_of

_MOST_LISTED = 100


def upload_settings(draft: Draft) -> dict[str, object]:
    """For images/uploading.js, which spares the network what would be refused."""
    return {
        "uploadUrl": draft.url("upload_images"),
        "pageUrl": draft.url("import_images"),
        "passedOver": BESIDE_IMAGES,
        "mostFiles": MOST_FILES,
        "tooMany": str(too_many_files().message),
        "mostBytes": MOST_BYTES,
        "tooLarge": str(_too_large().message),
    }


def _too_large() -> BadImage:
    limits = {"image": shrinking.MOST_MEGABYTES, "zip": MOST_BYTES // MEGABYTE}
    return BadImage(Message("An image may have {image} MB, and a zip {zip} MB. A folder may hold more.", **limits))


@require_POST
@draft_view
def upload(request: Request, draft: Draft) -> HttpResponse:
    """Each `file` comes with its `path`."""
    require_editor(request.user, draft)
    uploads = request.FILES.getlist("file")
    members: dict[PurePosixPath, Member] = {}
    try:
        if sum(each.size or 0 for each in uploads) > MOST_BYTES:
            raise _too_large()
        for path, each in zip(request.POST.getlist("path"), uploads, strict=False):
            members.update(members_of_file(member_path(path), Member(each.size or 0, each.read)))
        dropped = read_images(members)
    except BadImage as bad:
        return JsonResponse({"error": str(bad.message)}, status=422)
    store_for_preview(draft, dropped.images.values(), author=request.user)
    return JsonResponse({"images": dropped.paths, "refused": {file: str(why) for file, why in dropped.refused.items()}})


@draft_view
def images_page(request: Request, draft: Draft) -> HttpResponse:
    require_editor(request.user, draft)
    asked, snapshot = request.POST or request.GET, snapshot_of(draft)
    tables = [table for table in snapshot.active_tables.values() if table.customisable]
    table = next((each for each in tables if each.name == asked.get("table")), None)
    context: Context = {"limits": shrinking, "most_files": MOST_FILES, "longest_side": f"{shrinking.LONGEST_SIDE:,}"}
    try:
        images, refused = _listed(asked.get("files", ""))
        if table is None and asked.get("table"):
            raise WrongPlace(Message("Choose a table."))
        if images or refused:
            table = table or _likeliest(snapshot, tables, images)
            placed = _placing(snapshot, table, images, asked)
            context |= _preview(placed, images, refused)
            if "confirm" in request.POST and request.POST["confirm"] == context["digest"]:
                return _apply(request, draft, placed)
            if "confirm" in request.POST:
                raise WrongPlace(Message("The table has changed since this preview. Look again, and then confirm."))
            plan_edits(snapshot, placed.edits)
    except (BadImage, WrongPlace) as wrong:
        context["problems"] = [wrong.message]
    except Refused as refusal:
        context["problems"] = refusal.problems[:5]
    choices = [("", gettext("The one that fits best")), *((each.name, each.title) for each in tables)]
    box = one_of(choices, draft.url("table_suggestions"))
    context |= {"table": table, "table_box": box, "asked": asked}
    if not request.htmx:
        named = images_in_cells(snapshot)
        missing = missing_images(draft.game_id, named)
        context |= {"has_images": len(named) > len(missing), "lack": missing and lack_of(missing)}
    status = 422 if "problems" in context else 200
    return render_page(request, draft, "shop/images/import.html", context, partial="preview", status=status)


def _listed(text: str) -> tuple[dict[str, str], dict[str, str]]:
    """What `upload` answered: the images and the causes of refusal, by file."""
    try:
        sent = json.loads(text or '{"images": {}, "refused": {}}')
        images, refused = (
            {_fit(file): _fit(each) for file, each in sent[key].items()} for key in ("images", "refused")
        )
        if not all(map(IMAGE_PATH.fullmatch, images.values())):
            raise ValueError(text)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadImage(Message("The files did not arrive whole. Drop them again.")) from None
    if len(images) + len(refused) > MOST_FILES:
        raise too_many_files()
    return images, refused


def _fit(text: str) -> str:
    return text[-300:].encode(errors="replace").decode()


def _likeliest(snapshot: Snapshot, tables: list[Table[Row]], images: Mapping[str, str]) -> Table[Row]:
    """The one whose keys fit most of the files. Of equals, an own table goes before the items that it supplies."""
    if not tables:
        raise WrongPlace(Message("This game has no table yet that could take images."))
    return min(
        tables, key=lambda table: (len(placing(snapshot, table, images, by=BY_KEY).found.unmatched), not table.own)
    )


def _placing(snapshot: Snapshot, table: Table[Row], images: Mapping[str, str], asked: Mapping[str, str]) -> Placing:
    """Columns that were chosen for another table are forgotten."""
    column, by = (asked.get(name, "") if asked.get("chosen_for") == table.name else "" for name in ("column", "by"))
    by = by if by in (BY_KEY, *table.column_by_name) else ""
    return placing(snapshot, table, images, column=column, by=by, designers_only="designers_only" in asked)


def _preview(placed: Placing, images: Mapping[str, str], refused: Mapping[str, str]) -> Context:
    table, found = placed.table, placed.found
    shown = [(placed.column, each.row.uid, placed.present(each.row), each.image) for each in placed.changing]
    return {
        "placed": placed,
        "digest": sha256(repr(shown).encode()).hexdigest(),
        "columns": columns_for_images(table),
        "new_column": placed.column if placed.adds_column else new_image_column(table),
        "naming": naming_columns(table),
        "by_key": BY_KEY,
        "changing": [(each, placed.present(each.row)) for each in placed.changing[:_MOST_LISTED]],
        "unmatched": [(file, images[file]) for file in found.unmatched[:_MOST_LISTED]],
        "unchanged": len(found.matches) - len(placed.changing),
        "refused": list(refused.items()),
        "most": _MOST_LISTED,
        "first": f":{_MOST_LISTED}",
    }


def _apply(request: Request, draft: Draft, placed: Placing) -> HttpResponse:
    reason, count = request.POST.get("reason", ""), len(placed.changing)
    if apply_images(draft, placed.images, placed.edits, author=request.user, door=Door.IMPORT, reason=reason):
        done = ngettext("%(count)s row has a new image.", "%(count)s rows have a new image.", count)
        messages.success(request, done % {"count": f"{count:,}"})
    else:
        messages.success(request, gettext("The images are stored, and no cell had to change."))
    return leave_for(request, draft.url("table", placed.table.name))
