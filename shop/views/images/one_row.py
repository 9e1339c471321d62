"""One image, dropped on one row or chosen for it."""

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from economy.changes import Refused
from economy.changes.image_matching import image_edits
from economy.text.messages import Message
from shop.actions.images import apply_images, store_for_preview
from shop.actions.permissions import require_editor
from shop.images.placing import WrongPlace, image_column
from shop.images.shrinking import BadImage, require_light, shrunk
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view


@require_POST
@draft_view
def set_image(request: Request, draft: Draft, table: str) -> HttpResponse:
    """Into `column` if that takes images, and else into the table's first that does, or a new one."""
    require_editor(request.user, draft)
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    asked = shown.column_by_name.get(request.POST.get("column", ""))
    try:
        column = image_column(shown, asked.name if asked and asked.type.is_image else "")
        if (upload := request.FILES.get("file")) is None:
            raise BadImage(Message("Choose a file."))
        require_light(upload.size or 0)
        image = shrunk(upload.name or "", upload.read())
        store_for_preview(draft, [image], author=request.user)
        edits = image_edits(snapshot, shown, column, {request.POST.get("row", ""): image.path})
        apply_images(draft, [image.path], edits, author=request.user, door=Door.GRID)
    except (BadImage, WrongPlace) as wrong:
        return JsonResponse({"error": str(wrong.message)}, status=422)
    except Refused as refused:
        return JsonResponse({"error": str(refused.problems[0].message)}, status=409)
    return JsonResponse({"column": column})
