"""Markup, formulas and quotes in every text field. Tables come from the registry, and pages from the URL resolver."""

import csv
import io
import json
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import get_resolver, resolve, reverse
from openpyxl import load_workbook

from economy.changes import Refused, Update, plan_edits
from economy.checks.impact import impact
from economy.checks.impact_markdown import as_markdown
from economy.checks.validation import validate
from economy.export import DATA_FILE, export_files
from economy.tables.module import ALWAYS
from shop.actions.findings import accept_warning
from shop.actions.reviews import add_comment, approve
from shop.actions.samples import load_sample
from shop.actions.saved_views import save_view
from shop.actions.tokens import issue_token
from shop.models import Role
from shop.samples import SAMPLES
from shop.sheets.writing import CSV_TYPE, XLSX_TYPE, xlsx_bytes
from tests.building import TABLES, add, change, edited, row_of, sample_snapshot, sample_with, save, stored
from tests.crawling import crawl, parsed, routes
from tests.shop.shipping.steps import channel, fork, go_live, release, set_price
from tests.typescript import node, tsc, write_export

# Whatever it breaks out of, it leaves an element or an attribute whose name starts with zq.
TEXT = "=cmd\" zq1 ' zq2 </script></textarea></title><script zq3></script><zq> `${x}` */ \\ {0} %s [a](b)"
_FOR_EACH_TABLE = ("table", "table_side", "export_table")
_FOR_EACH_GAME = ("overview", "history", "export_tables")
CUSTOM = (
    add("custom_columns", name="motto", type="text", label=TEXT),
    add("custom_columns", name="mood", type="choice", label=TEXT, choices=[TEXT]),
    add("custom_columns", name="power", type="whole", label=TEXT),
)


def with_text_everywhere(snapshot):
    """Two batches of steps, which put TEXT into each column that takes it: in all rows, or else in one."""
    custom, cells = CUSTOM if "items" in snapshot.modules else (), defaultdict(dict)
    snapshot = first = edited(snapshot, *custom)
    for table in snapshot.active_tables.values():
        for column in table.columns:
            if not column.type.takes_any_text and TEXT not in (each.value for each in column.choices):
                continue
            # Not the rows that these edits bring about, such as a translation's note of its source.
            there = [row for row in snapshot[table] if row.uid in first.by_uid(table.name)]
            for rows in (there, there[:1]):
                edits = [Update(table.name, row.uid, {column.name: _typed(column, row)}) for row in rows]
                with suppress(Refused):
                    after = plan_edits(snapshot, edits).after
                    if table.name != "custom_columns" and (column.prose or not validate(after).errors):
                        snapshot = after
                        for edit in edits:
                            cells[table.name, edit.uid] |= edit.values
                        break
    return custom, [lambda _, row=row: Update(*row, cells[row]) for row in cells]


def _typed(column, row):
    return [*column.of(row), TEXT] if column.type.is_list else TEXT


def filled(sample, author):
    draft = load_sample(sample, name=TEXT)
    for steps in with_text_everywhere(stored(draft)):
        save(draft, *steps, author=author, reason=TEXT)
    return draft


@pytest.fixture
def author(client, db):
    user = User.objects.create_superuser(TEXT, first_name=TEXT, last_name=TEXT)
    client.force_login(user)
    return user


@pytest.fixture
def drafts(author):
    """By sample. The academy also has releases, a fork in conflict, comments, a token and an accepted warning."""
    drafts = {sample: filled(sample, author) for sample in SAMPLES}
    main = drafts["academy"]
    main.game.memberships.create(user=User.objects.create_user(f"{TEXT}2"), role=Role.VIEWER)
    warning = next(each for each in validate(stored(main)) if each.severity.value == "warning")
    accept_warning(main, warning.name, warning.fingerprint, TEXT, author=author)
    go_live(main)
    copy = fork(main)
    for draft, name in ((copy, f"{TEXT} theirs"), (main, f"{TEXT} ours")):
        save(draft, change("items", "dagger.basic", name=name, weight=len(name)), author=author, reason=TEXT)
    set_price(main, 250)
    release(main, author, note=TEXT)
    uid = row_of(stored(main), "items", "dagger.basic").uid
    add_comment(main, TEXT, author=author)
    add_comment(main, TEXT, author=author, table="items", uid=uid, column=TEXT, key=TEXT)
    approve(main, main.revision, author=author)
    issue_token(channel(main, "staging"), author=author, label=TEXT)
    save_view(main.game, "items", TEXT[:40], {"shown": [], "frozen": None, "widths": []}, "", author=author)
    return drafts


def addresses(drafts):
    """Every route, in a sample that has its module. One with an argument unknown here must be linked to."""
    main = drafts["academy"]
    dagger = row_of(stored(main), "items", "dagger.basic")
    known = {"draft": "main", "uid": dagger.uid, "revision": 4, "number": 2, "channel": "staging"}
    for name, arguments in routes():
        module = next(iter(get_resolver().reverse_dict.getlist(name)))[2].get("module", ALWAYS)
        home = next(sample for sample, draft in drafts.items() if module in stored(draft).modules)
        choices = [{"game": home, "table": "items"}]
        if name in _FOR_EACH_TABLE:
            choices = [{"game": sample_with(table), "table": table} for table in TABLES]
        elif name in _FOR_EACH_GAME:
            choices = [{"game": sample} for sample in drafts]
        for choice in choices:
            with suppress(KeyError):
                yield reverse(name, kwargs={argument: (known | choice)[argument] for argument in arguments})
    yield from (main.url("odds_table", kind, floors=1) for kind in ("csv", "xlsx", "html"))
    yield main.url("merge", **{"from": "try"})
    yield main.url("review", **{"from": 1})
    yield main.url("search", q="cmd")
    yield main.url("table_options", "gold_prices", column="item")
    yield main.url("simulator_run", players=10, runs=10)
    yield main.url("table_cell", "items", row=dagger.uid, column="name")
    yield reverse("admin:index")
    yield main.url("table", "items", view=main.game.views.get().pk)
    yield main.url("saved_view", main.game.views.get().pk)
    cards = drafts["card-rpg"]
    own = row_of(stored(cards), "own_tables", "cards").uid
    yield from (cards.url(page, own) for page in ("own_table", "delete_table"))
    yield from (cards.url(page, table="cards") for page in ("custom_column", "item_sources", "table_map"))
    yield cards.url("table", "cards")
    yield cards.url("row", "cards", next(iter(stored(cards).rows("cards"))).uid)
    yield cards.url("referred_row", "cards", column="skill", key=TEXT)


def check(response):
    assert response.status_code < 500
    assert "<zq" not in str(response.headers)
    check_content(response.get("Content-Type", ""), response.getvalue())


def check_content(content_type, content):
    if content_type.startswith("text/html"):
        check_html(content.decode())
    elif content_type == "application/x-ndjson":
        check_html(json.loads(content.splitlines()[-1])["html"])
    elif content_type == CSV_TYPE:
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        assert not [cell for row in rows for cell in row if cell.startswith("=")]
    elif content_type == XLSX_TYPE:
        book = load_workbook(io.BytesIO(content), read_only=True)
        assert not [cell.value for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"]
    elif content_type == "application/zip":
        with ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                check_content(CSV_TYPE if name.endswith(".csv") else "", archive.read(name))


def check_html(html):
    page = parsed(html)
    assert not [(tag, more) for tag, more in page.elements if any(name.startswith("zq") for name in (tag, *more))]
    # Django's own page for a user's password escapes its title twice.
    escaped_twice = "&amp;lt;zq" in html and 'name="password1"' not in html
    assert not escaped_twice
    for attributes, content in page.scripts:
        assert "src" in attributes or attributes.get("type") == "application/json"
        json.loads(content.strip() or "0")


def test_the_checks_notice_text_that_gets_out():
    quotes = TEXT.partition("<")[0]
    for html in (TEXT, f'<a title="{quotes}">', f"<a title='{quotes}'>", f'<script src="">"{TEXT}"</script>'):
        with pytest.raises(AssertionError):
            check_html(html)
    with pytest.raises(AssertionError):
        check_content(CSV_TYPE, b"=cmd")


def test_in_every_page_and_download_and_sent_back_through_every_form(client, drafts):
    faults, answered, showing, asked = [], set(), set(), {}

    def judge(ask, response):
        try:
            check(response)
        except AssertionError as fault:
            faults.append(f"{ask.method} {ask.path} {[*ask.query, *ask.fields]}: {str(fault)[:300]}")

    for ask, response in crawl(client, addresses(drafts)):
        name = resolve(ask.path).view_name
        if ask.query or ask.fields:
            asked.setdefault((ask.method, name.rpartition("_")[2] if ":" in name else name, bool(ask.fields)), ask)
        if response is not None:
            answered |= {name} if response.status_code != 404 else set()
            showing |= {name} if not response.streaming and b"=cmd" in response.content else set()
            judge(ask, response)
    for ask in asked.values():
        # All at once finds what a refusal repeats; only the empty ones, what an accepted form repeats.
        for kept in ({}, {name: value for name, value in (ask.query | ask.fields).items() if value}):
            typed = dict.fromkeys(ask.query | ask.fields, TEXT) | kept
            if typed != kept and ask.path != reverse("logout"):
                with transaction.atomic():
                    send = client.post if ask.method == "POST" else client.get
                    judge(ask, send(ask.path, typed, query_params=ask.query if ask.method == "POST" else None))
                    transaction.set_rollback(True)

    assert faults == []
    assert {name for name, _ in routes()} - answered == set()
    assert showing >= {"table", "history", "merge", "release", "channels", "members", "odds_table", "export_table"}


def test_in_the_names_headers_and_cells_of_an_imported_file(client, author, draft):
    sheet = "=cmd\" zq1=' zq2=<zq>`${x}`"
    for rows in ([["id", "name", "category", TEXT], ["new", TEXT, each, TEXT]] for each in ("weapon", TEXT)):
        upload = SimpleUploadedFile(f"{sheet}.xlsx", xlsx_bytes({sheet: rows, f"{sheet}2": [[TEXT]]}))
        for url, fields in (
            (draft.url("import_file"), {"table": "items"}),
            (draft.url("import_file"), {"table": "*"}),
            (reverse("new_game"), {"start": "file", "name": TEXT, "slug": "new", "keep_unknown_columns": "on"}),
        ):
            upload.seek(0)
            response = client.post(url, {"import_file": upload, **fields}, follow=True)
            check(response)
            assert "&lt;zq&gt;" in response.text


@pytest.mark.parametrize("page", ["drafts", "channels", "members"])
def test_names_that_stand_in_addresses_and_headers_refuse_it(client, author, draft, page):
    response = client.post(draft.url(page), {"name": TEXT, "username": TEXT, "password": "long enough", "role": 1})
    assert response.status_code == 409
    check(response)


@cache
def filled_snapshot(sample):
    snapshot = sample_snapshot(sample)
    for steps in with_text_everywhere(snapshot):
        snapshot = edited(snapshot, *steps)
    return snapshot


def test_in_markdown():
    before = filled_snapshot("academy")
    after = edited(before, change("items", "dagger.basic", name=f"{TEXT}\n\n# zq\n    zq", weight=900))
    after = edited(after, change("gold_prices", "dagger.basic", price=900), change("wallet_ladder", 1, cost=900))
    markdown = as_markdown(impact(before, after), f"{TEXT}\n# zq", "b")
    assert "cmd" in markdown
    for line in filter(None, markdown.splitlines()):
        assert line.startswith(("## ", "### ", "- "))
        assert not re.search(r"(?<!\\)[<`*$\[]", line.replace("\\\\", ""))


def test_in_typescript(tmp_path):
    snapshots = {sample: filled_snapshot(sample) for sample in SAMPLES}
    for sample, snapshot in snapshots.items():
        write_export(snapshot, tmp_path / sample)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    options = ["--noCheck", "--target", "es2022", "--module", "nodenext", "--lib", "es2022"]
    assert tsc(tmp_path, *options, *(f"{sample}/index.ts" for sample in SAMPLES)) == ""
    for sample, snapshot in snapshots.items():
        files = export_files(snapshot)
        assert node(tmp_path / sample, "return shop.SHOP_DATA") == json.loads(files[DATA_FILE])
        assert not any(b"</script" in content for name, content in files.items() if not name.endswith(".csv"))
    assert json.loads(export_files(snapshots["academy"])[DATA_FILE])["ITEM_DEFS"][0]["name"] == TEXT
