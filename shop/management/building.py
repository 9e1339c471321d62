"""What `export_game` and `pull` share: their options, and the files that those ask for."""

from argparse import ArgumentParser
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from economy.export import DATA_FILE, data_file, files_of
from economy.export.files import written_files
from economy.export.team_templates import ENDING, TemplateFailed, rendered, writes_a_file
from economy.tables.column_types.images import IMAGE_FOLDER, IMAGE_PATH
from economy.tables.game_settings import CSHARP, CSV, EXPORT_TARGETS, TYPESCRIPT
from economy.tables.snapshot import Snapshot
from economy.tables.timing import changes_with_time
from shop.management.base import DataRefused, WrongCall
from shop.management.left_out_reports import left_out_lines, left_out_record
from shop.management.out_folder import LIST_FILE, write_export
from shop.management.times import AskedTime, add_time_arguments


def add_build_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="DIR", help="made if missing; your own files in it stay")
    parser.add_argument(
        "--target", action="append", choices=EXPORT_TARGETS, help=f"may be repeated; default: {TYPESCRIPT}"
    )
    parser.add_argument("--template", metavar="FOLDER", help=f"also render its Jinja2 templates: x.lua{ENDING} → x.lua")
    parser.add_argument("--client", action="store_true", help="leave out what is server-only")
    add_time_arguments(parser)


@dataclass(frozen=True)
class Build:
    folder: Path
    targets: tuple[str, ...]
    template_folder: Path
    # By their paths in that folder.
    templates: Mapping[str, str]
    time: AskedTime

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        # An unset shell variable must not scatter files over the current folder.
        for option in ("out", "template"):
            if options[option] == "":
                raise WrongCall(f"--{option} needs a folder.")
        folder, template_folder = Path(options["out"]), Path(options["template"] or "")
        if folder.exists() and not folder.is_dir():
            raise WrongCall(f"{folder} is a file, and --out needs a folder.")
        templates = _templates_in(template_folder) if options["template"] else {}
        return cls(folder, tuple(options["target"] or [TYPESCRIPT]), template_folder, templates, AskedTime.of(options))

    def files(self, snapshot: Snapshot, stored: Mapping[str, bytes]) -> dict[str, bytes]:
        """What is `stored` already, as in a release, is taken as it is. The rest is written from the tables."""
        if self.time.at is not None:
            snapshot, stored = self.time.game(snapshot), {}
        wanted = files_of(snapshot, self.targets)
        fresh = written_files(snapshot, [file for name, file in wanted.items() if name not in stored])
        files = {name: stored[name] if name in stored else fresh[name] for name in wanted}
        return self.with_templates(files, snapshot, stored.get(DATA_FILE) or files.get(DATA_FILE))

    def with_templates(self, files: Mapping[str, bytes], snapshot: Snapshot, data: bytes | None) -> dict[str, bytes]:
        if not self.templates:
            return dict(files)
        try:
            own = rendered(self.templates, snapshot, data or data_file(snapshot))
        except TemplateFailed as failed:
            raise _template_refused(self.template_folder / failed.name, failed.line, failed.cause) from failed
        taken = {name.casefold() for name in (*files, LIST_FILE)}
        if clash := next((name for name in own if name.casefold() in taken), None):
            raise WrongCall(f"{self.template_folder / clash}{ENDING} would replace the export's own {clash}.")
        return {**files, **own}

    def notes(self, snapshot: Snapshot) -> Iterator[str]:
        """For standard error."""
        if self.time.at is None and CSV in self.targets and changes_with_time(snapshot):
            yield "The CSV files hold the tables as they are edited, with no event applied. Add --at TIME for that."
        if CSHARP in self.targets and TYPESCRIPT in self.targets:
            yield "Node and tsc will take Unity's package.json for theirs. Give typescript and csharp a folder each."

    def write(self, files: Mapping[str, bytes], snapshot: Snapshot, source: str) -> tuple[dict[str, object], str]:
        """What to report, to a program and to a person."""
        removed = write_export(self.folder, files).left_over
        text = f"Wrote {_in_words(files) or 'no files'} to {self.folder} ({source})."
        if removed:
            text += f"\nRemoved {_in_words(removed)}, which an earlier export wrote."
        document = self.listing(files) | {"removed": removed, "left_out": None}
        if snapshot.schema.for_client:
            document["left_out"], text = left_out_record(snapshot), "\n".join([text, *left_out_lines(snapshot)])
        return document, text

    def listing(self, files: Mapping[str, bytes]) -> dict[str, object]:
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        return {"out": str(self.folder), "files": list(files), "sha256": digests}


def _in_words(names: Collection[str]) -> str:
    """Images are only counted."""
    others = [name for name in names if not IMAGE_PATH.fullmatch(name)]
    images = len(names) - len(others)
    return ", ".join([*others, f"{images:,} in {IMAGE_FOLDER}"] if images else others)


def _templates_in(folder: Path) -> dict[str, str]:
    if not folder.is_dir():
        raise WrongCall(f"--template needs a folder, and {folder} is none.")
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob(f"?*{ENDING}") if path.is_file()}
    if not any(map(writes_a_file, paths)):
        raise WrongCall(f"{folder} has no template, such as shop.lua{ENDING}.")
    return {name: _text_of(paths[name]) for name in sorted(paths)}


def _text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _template_refused(path, line, "It is not UTF-8. Save it in that encoding.") from error


def _template_refused(path: Path, line: int | None, cause: str) -> DataRefused:
    place = f"{path}, line {line}" if line else path
    return DataRefused(f"{place}: {cause.rstrip('.')}. Nothing was written.")
