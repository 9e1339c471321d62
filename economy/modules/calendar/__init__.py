"""The calendar: sales, seasons and tests that start and end by themselves."""

from economy.changes.computed_rows import ComputedRows
from economy.changes.reshaping import NamesCells
from economy.checks.impact import TimedImpact
from economy.checks.validation import TimedRules
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import DataFunctions
from economy.modules.calendar import export
from economy.modules.calendar.codes import CODES
from economy.modules.calendar.following import carried_change, followed_changes, reshaped_change
from economy.modules.calendar.images import images_of_events
from economy.modules.calendar.impact import calendar_scenes, calendar_sections
from economy.modules.calendar.occasions import boundaries
from economy.modules.calendar.rules import calendar_findings
from economy.modules.calendar.sent_rows import ROWS, game_during, has_changes
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, NAME
from economy.modules.calendar.titles import change_title
from economy.modules.calendar.vectors import VECTORS
from economy.tables.derived import Grid
from economy.tables.faces import NamedImages
from economy.tables.module import Module
from economy.tables.row_titles import RowTitles
from economy.tables.timing import Timing
from economy.text.messages import Message

MODULE = Module(
    NAME,
    Message("Calendar"),
    Message("Sales, seasons and tests that start and end by themselves."),
    tables=(EVENTS, EVENT_CHANGES),
    parts=(
        Grid(EVENTS, order_by="starts"),
        RowTitles(EVENT_CHANGES, change_title),
        Timing(game_during, has_changes, boundaries),
        TimedRules(calendar_findings),
        CODES,
        TimedImpact(calendar_sections, calendar_scenes),
        ComputedRows(followed_changes),
        NamesCells(EVENT_CHANGES, reshaped_change, carried_change),
        NamedImages(images_of_events),
        export.CONSTANTS,
        export.SECOND_FORMAT,
        *(export.CHANGES, export.PATCHES, ROWS),
        DataFunctions(("maths/scramble.ts", "modules/calendar/runtime.ts"), reads=(EVENTS.name,)),
        CSharpRuntime(("maths/Rng.cs", "modules/calendar/Runtime.cs"), always=True),
        VECTORS,
    ),
    aliases=("캘린더", "달력"),
)
