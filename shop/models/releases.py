import io
from typing import Any, ClassVar, NoReturn
from zipfile import ZipFile

from django.db import models

from shop.models.drafts import Game
from shop.models.lineage import Checkpoint
from shop.models.signed import Signed


class Immutable(TypeError):
    def __init__(self) -> None:
        super().__init__("A release never changes. Make another.")


class ReleaseQuerySet(models.QuerySet["Release"]):
    def update(self, **values: Any) -> NoReturn:
        raise Immutable

    def delete(self) -> NoReturn:
        raise Immutable


class ReleaseManager(models.Manager["Release"]):
    def get_queryset(self) -> models.QuerySet["Release"]:
        return ReleaseQuerySet(self.model, using=self._db).defer("archive")


class Release(Signed):
    game = models.ForeignKey(Game, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    note = models.TextField(blank=True)
    draft_name = models.CharField(max_length=50)
    revision = models.PositiveIntegerField()
    checkpoint = models.ForeignKey(Checkpoint, models.RESTRICT, related_name="+")
    # The export, as the zip that is downloaded. It is never made again, so no later version can alter a byte.
    archive = models.BinaryField()
    # Of shop-data.json, which makes it the bundle's ETag too.
    sha256 = models.CharField(max_length=64)
    approved_by = models.JSONField(default=list)
    # The warnings that were open, each as [code, {language: sentence}] or, from 1.0.0, [code, sentence].
    warnings = models.JSONField(default=list)
    # Chosen by the sender, so that a double click releases once.
    token = models.CharField(max_length=64, blank=True)

    objects: ClassVar[ReleaseManager] = ReleaseManager()

    class Meta(Signed.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="release_number_once_per_game")]

    def __str__(self) -> str:
        return f"{self.game.slug} #{self.number}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise Immutable
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise Immutable

    def file(self, name: str) -> bytes:
        with ZipFile(io.BytesIO(self.archive)) as archive:
            return archive.read(name)

    def has_file(self, name: str) -> bool:
        with ZipFile(io.BytesIO(self.archive)) as archive:
            return name in archive.namelist()

    def files(self) -> dict[str, bytes]:
        with ZipFile(io.BytesIO(self.archive)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
