"""Every time that is shown names its zone."""

import re
from datetime import UTC, datetime

import pytest
from axes.models import AccessAttempt
from django.conf import settings as real_settings
from django.utils import translation

from shop.actions.backups import back_up_before
from shop.actions.releases import release_draft
from tests.building import change, row_of, save, stored

MOMENT = datetime(2026, 7, 1, 15, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("language", "zone", "shown"),
    [("en", "Asia/Seoul", "2026-07-02 00:30 KST"), ("ko", "Europe/Berlin", "2026-07-01 17:30 CEST")],
)
def test_pages_and_the_admin(admin_client, admin_user, draft, settings, monkeypatch, language, zone, shown):
    settings.TIME_ZONE = zone
    monkeypatch.setattr("django.utils.timezone.now", lambda: MOMENT)
    save(draft, change("tiers", 1, price=19))
    release_draft(draft, author=None)
    AccessAttempt.objects.create(username="someone", failures_since_start=1)
    type(admin_user).objects.update(date_joined=MOMENT)
    pages = [draft.url(page) for page in ("history", "drafts", "releases")]
    pages += [
        draft.url("release", 1),
        draft.url("table_cell", "tiers", row=row_of(stored(draft), "tiers", 1).uid, column="price"),
    ]
    pages += ["/admin/axes/accessattempt/", f"/admin/auth/user/{admin_user.pk}/change/"]
    with translation.override("en"):
        for page in pages:
            assert shown in admin_client.get(page, headers={"Accept-Language": language}).text, page


def test_no_template_has_a_format_of_its_own():
    own = re.compile(r"""\|(?:date|time)(?!:["'](?:c|DATETIME_FORMAT)["'])\b""")
    templates = (real_settings.ROOT / "templates").rglob("*.html")
    assert [path.name for path in templates if own.search(path.read_text(encoding="utf-8"))] == []


def test_a_backups_name(db, settings, monkeypatch):
    settings.TIME_ZONE = "Asia/Seoul"
    monkeypatch.setattr("django.utils.timezone.now", lambda: MOMENT)
    monkeypatch.setattr("shop.actions.backups.back_up", lambda path: 0)
    assert back_up_before("upgrade").name.startswith("20260702-003000-KST-before-upgrade")
