"""The images that events put in cells. No usual cell need name them."""

from collections.abc import Iterator

from economy.modules.calendar.tables import EVENT_CHANGES
from economy.tables.column_types.images import IMAGE_PATH
from economy.tables.snapshot import Snapshot


def images_of_events(snapshot: Snapshot) -> Iterator[str]:
    return (path for change in snapshot[EVENT_CHANGES] for path in IMAGE_PATH.findall(change.value))
