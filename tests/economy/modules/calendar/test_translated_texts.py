import pytest

from economy.checks.validation import validate
from tests.building import add, edited, sample_snapshot

KOREAN, JAPANESE = add("languages", code="ko", is_source=True), add("languages", code="ja")


@pytest.mark.parametrize(
    ("steps", "column", "is_found"),
    [
        ((KOREAN, JAPANESE), "description", True),
        ((KOREAN, add("languages", code="en")), "name_en", True),
        ((KOREAN, JAPANESE), "tags", False),
        ((KOREAN, JAPANESE, add("translated_columns", table="items", column="name", translated=False)), "name", False),
        ((KOREAN,), "description", False),
    ],
)
def test_a_translated_text_that_an_event_sets_is_a_warning(steps, column, is_found):
    game = edited(
        sample_snapshot("general-store"),
        add("events", id="feast", name="Feast", starts="2095-01-01 00:00"),
        add("event_changes", event="feast", table="items", key="sword.iron", column=column, how="set", value="feast"),
    )
    validate(game)
    found = [each.events for each in validate(edited(game, *steps)) if each.code == "event-text-untranslated"]
    assert found == [("feast",)] * is_found
