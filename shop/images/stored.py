"""A game's stored images, and exports with theirs. A release holds only their list, so each is stored once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from urllib.parse import quote

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse

from economy.changes import Problem, Refused
from economy.export import zipped
from economy.export.image_list import IMAGE_LIST, listed_images
from economy.tables.faces import images_in_cells
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural
from shop.models import Game, Release, StoredImage

# Bounds the variables of one SQL statement.
_AT_ONCE = 900


def images_among(game_id: int, paths: Collection[str]) -> Iterator[QuerySet[StoredImage]]:
    ordered = sorted(paths)
    for start in range(0, len(ordered), _AT_ONCE):
        yield StoredImage.objects.filter(game_id=game_id, path__in=ordered[start : start + _AT_ONCE])


def missing_images(game_id: int, paths: Collection[str]) -> list[str]:
    """A cell can name one of these after its table came from another game."""
    found = {path for batch in images_among(game_id, paths) for path in batch.values_list("path", flat=True)}
    return sorted({*paths} - found)


def lack_of(missing: Sequence[str]) -> Message:
    lack = Plural(
        "Cells name {count:,} image that this game does not have: {path}.",
        "Cells name {count:,} images that this game does not have, such as {path}.",
        count=len(missing),
        path=missing[0],
    )
    return Message(
        "{lack} A spreadsheet does not carry the files. In the game that they came from, open Files › Import images and"
        " press “Download all images”. Import that zip as images here, or empty the cells.",
        lack=lack,
    )


def lack_in_cells(game_id: int | None, snapshot: Snapshot) -> Message | None:
    """A game that is yet to be made has no id, and no images."""
    named = images_in_cells(snapshot)
    missing = sorted(named) if game_id is None else missing_images(game_id, named)
    return lack_of(missing) if missing else None


def require_images(game_id: int, files: Mapping[str, bytes]) -> None:
    """Raises Refused unless the game has every image that these exported files list."""
    if missing := missing_images(game_id, listed_images(files)):
        raise Refused([Problem("", None, None, lack_of(missing))])


def with_images(game_id: int, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {**files, **image_files(game_id, listed_images(files))}


def image_files(game_id: int, paths: Collection[str]) -> dict[str, bytes]:
    found = (each for batch in images_among(game_id, paths) for each in batch.values_list("path", "content"))
    return dict(sorted((path, bytes(content)) for path, content in found))


def release_zip(release: Release) -> bytes:
    if not release.has_file(IMAGE_LIST):
        return bytes(release.archive)
    return zipped(with_images(release.game_id, release.files()))


def image_response(game_id: int, path: str, *, small: bool = False) -> HttpResponse | None:
    found = StoredImage.objects.filter(game_id=game_id, path=path)
    if (content := found.values_list("thumbnail" if small else "content", flat=True).first()) is None:
        return None
    kind = "webp" if small else "png" if path.endswith(".png") else "jpeg"
    # Other bytes would have another path.
    return HttpResponse(content, f"image/{kind}", headers={"Cache-Control": "private, max-age=31536000, immutable"})


def images_address(game: Game, *, small: bool) -> str:
    """A cell's value follows it."""
    return f"{reverse('home')}images/{quote(game.slug)}/{'small/' * small}"
