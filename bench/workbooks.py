"""The odds table for players as a workbook, against the same table as CSV."""

from django.contrib.auth.models import User
from django.test import Client

from bench.harness import academy_of, at_most, seconds
from economy.tables import new_uid
from shop.models import Draft
from shop.sheets.writing import XLSX_TYPE

# Their odds nearly fill the 100,000 rows that a workbook takes.
ODDS_ITEMS = 1_750
TARGET = 3


def run() -> None:
    draft, client = academy_of(ODDS_ITEMS), Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser(f"publisher-{new_uid()}"))
    rows = client.get(odds_url(draft, "csv")).content.count(b"\n") - 1
    assert client.get(odds_url(draft, "xlsx"))["Content-Type"] == XLSX_TYPE
    ours = seconds(lambda: client.get(odds_url(draft, "xlsx")))
    baseline = seconds(lambda: client.get(odds_url(draft, "csv")))
    print(f"{rows:,} rows: {ours * 1000:,.0f} ms against {baseline * 1000:,.0f} ms, {at_most(ours / baseline, TARGET)}")
    draft.game.delete()


def odds_url(draft: Draft, kind: str) -> str:
    return draft.url("odds_table", kind, language="en")
