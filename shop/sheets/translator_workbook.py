"""The workbook that a translator gets: a sheet for each language, and a row for each text."""

from collections.abc import Iterator, Sequence

from economy.languages.answers import Ticket
from economy.languages.listed import languages_of
from economy.languages.placeholders import placeholders
from economy.languages.tables import Language
from economy.languages.texts import DONE, MISSING, STALE, texts_of
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.sheets.writing import Layout, xlsx_bytes

_LAYOUT = Layout(text_columns=(1, 7), prose_columns=(3, 4, 6), choices={5: (MISSING, STALE, DONE)})
_HELP = (
    Message("Write in the column “translation”. An empty cell changes nothing."),
    Message("Keep every placeholder, such as {example}. You may move it.", example="{0}"),
    Message("“stale” means that the source has changed. Translate it again or, if it still fits, set its state to ok."),
    Message("You may sort, filter and delete rows. Leave the columns “source” and “ticket” as they are."),
)


def translator_workbook(snapshot: Snapshot, languages: Sequence[Language], *, unfinished: bool = False) -> bytes:
    sheets = {language.code[:31]: _rows(snapshot, language, unfinished) for language in languages}
    layouts = dict.fromkeys(sheets, _LAYOUT) | {"Read me": Layout(prose_columns=(0,))}
    return xlsx_bytes({**sheets, "Read me": [[str(line)] for line in (Message("Help"), *_HELP)]}, layouts)


def _rows(snapshot: Snapshot, language: Language, unfinished: bool) -> Iterator[list[str]]:
    texts = (f"source ({languages_of(snapshot)[0].code})", f"translation ({language.code})")
    yield ["table", "key", "column", *texts, "state", "context", "ticket"]
    for text in texts_of(snapshot):
        if (state := text.state(snapshot, language)) == DONE and unfinished:
            continue
        source, record = text.source, text.record(snapshot, language)
        context = [row_title(snapshot, text.of.table, text.row), " ".join(sorted(placeholders(source)))]
        if state == STALE and record:
            context.append(Message("The source was: {text}", text=record.translated_from))
        yield [
            *(text.of.table.name, text.key, text.of.column.name, source, text.translation(snapshot, language), state),
            "\n".join(filter(None, map(str, context))),
            str(Ticket.of(snapshot, text, language)),
        ]
