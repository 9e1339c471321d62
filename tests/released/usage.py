"""Leaves something of every kind that users store, for `record` to keep."""

import json
from datetime import datetime
from pathlib import Path

from django.contrib.auth.models import User
from django.db import connection
from openpyxl import load_workbook
from PIL import Image

from economy.checks import validate
from shop.actions.findings import accept_warning
from shop.actions.members import add_member, set_needs_approval, set_role
from shop.actions.personal_tokens import issue_personal_token
from shop.actions.promotions import schedule_promotion
from shop.actions.reviews import add_comment, approve
from shop.actions.samples import load_sample
from shop.actions.saved_views import save_view
from shop.actions.tokens import revoke_token
from shop.actions.undo import undo
from shop.actions.webhooks import add_webhook
from shop.models import ChannelToken, Door, Role, Service, Topic
from shop.samples import SAMPLES
from tests.building import add, change, delete, save, stored
from tests.receiver import receiving
from tests.released import every_feature
from tests.released.questions import NOW, PROMOTED_AT, WORKSHOP, questions
from tests.released.running import DESIGNER, PASSWORD, at_time, migrated, run

# What the commands of `questions` read.
_FILES = {
    "inputs/prices.csv": "item,price\nbow.basic,300\n",
    "inputs/bad.csv": "item,price\nbow.basic,dear\n",
    "inputs/list.csv": "code,kind,Reach\nbow.basic,blade,3\n",
    "inputs/overrides.csv": "id,decimal_1,overrides\nari,7,decimal_1\nbo,25,\n",
    "inputs/folder/Pets.csv": "id,legs,tame\nspider,8,N\ncat,4,Y\n",
    "inputs/folder/Walks.csv": "id,pet\n1,cat\n2,spider\n",
    "inputs/templates/_line.j2": "{% macro line(value) %}{{ value | json }} {{ value | lua }}{% endmacro %}",
    "inputs/templates/heroes.txt.j2": """{% from "_line.j2" import line %}
{{ line(data.ITEM_DEFS[0].stackSize) }} {{ line(tables["items"][0].stack_size) }} {{ line(2 ** 53 + 1) }}
{% for row in tables["heroes"] %}{{ line(row) }} {{ row.name | c_string }} {{ row.joins | c_string }}
{% endfor %}
{%- for table in schema.tables %}{% if not table.own %}{% continue %}{% endif %}
{{ table.name }} {{ table.title }} {{ table.key | json }}
{%- for each in table.columns %} {{ [each.name, each.title, each.type, each.references, each.entry_type] | json }}
{%- endfor %}{% endfor %}
""",
}
_ICONS = {"icons/ari.png": "red", "icons/bo.jpg": "blue", "more-icons/2.webp": "green"}


def _write_inputs(kept):
    for name, content in _FILES.items():
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        (kept / name).write_text(content, encoding="utf-8", newline="")
    for name, colour in _ICONS.items():
        (kept / "inputs" / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (8, 8), colour).save(kept / "inputs" / name)


def _token(*arguments):
    return json.loads(run("channel_token", *arguments, "--json"))["token"]


def _work_in_the_academy(main, designer):
    run("release", "--note", "첫 릴리스")
    run("promote", "production", "1")
    save(
        main,
        add("custom_columns", name="공격력", type="decimal"),
        add("custom_categories", name="relic", counts_as="weapon"),
        add("game_settings", name="targets", value="json"),
    )
    save(main, change("items", "rope.silk", id="밧줄", category="relic", 공격력=1.5), author=designer, reason="=1+1")
    save(main, delete("carriage_passes", 6), author=designer)
    undo(main, author=designer, door=Door.GRID)
    run("fork_draft", "cheaper")
    fork = main.game.drafts.get(name="cheaper")
    save(fork, change("wallet_ladder", 7, cost=850), author=designer)
    run("merge_draft", "cheaper")
    save(fork, change("gold_prices", "dagger.basic", price=200), author=designer)
    add_comment(fork, "단검도 내렸습니다.", author=designer)
    approve(fork, fork.revision, author=designer)
    run("release")


def _work_in_the_workshop(main, designer, kept):
    game = f"--game={WORKSHOP}"
    for steps in every_feature.change_sets():
        save(main, *steps, author=designer)
    run("import_images", "heroes", kept / "inputs" / "icons", game)
    warning = next(each for each in validate(stored(main)).warnings if each.code == "hero-too-weak")
    accept_warning(main, warning.name, warning.fingerprint, "Bo is meant to be.", author=designer)
    run("release", game)
    run("promote", "production", "1", game)
    save(
        main, change("heroes", "ari", name="아리 {0}!"), change("own_tables", "config", name="limits"), author=designer
    )
    run("release", game)
    layout = {"shown": ["note"], "frozen": 1, "widths": [["note", 90]]}
    save_view(main.game, "items", "무거운 것", layout, "sort=weight", author=designer)
    _translate(kept / "inputs" / "ja.xlsx")


def _translate(path):
    """A workbook that went out before the upgrade, and comes back after it."""
    run("export_translations", f"--out={path}", "--language=ja", "--unfinished", f"--game={WORKSHOP}")
    book = load_workbook(path)
    sheet = book.worksheets[0]
    sheet.cell(2, [cell.value for cell in sheet[1]].index("translation (ja)") + 1, "翻訳")
    book.save(path)


def _schedule(game):
    """One promotion that will be made, and one whose publisher has lost the role."""
    leaver = add_member(game, "leaver", Role.PUBLISHER, author=None, password=PASSWORD)
    production, first = game.channels.get(name="production"), game.releases.get(number=1)
    run("promote", "production", "2", f"--at={PROMOTED_AT}", "--force", f"--game={WORKSHOP}")
    later = datetime.fromisoformat(PROMOTED_AT).replace(minute=30)
    schedule_promotion(production, first, later, author=leaver, force=True)
    set_role(game, leaver, Role.VIEWER, author=None)


def use_the_program(kept):
    """Returns the secrets that the questions need."""
    _write_inputs(kept)
    # Without their icons, which would be most of the zip.
    drafts = {sample: load_sample(sample) for sample in SAMPLES}
    workshop = load_sample("academy", slug=WORKSHOP, name="Workshop")
    run("setup")
    designer = add_member(drafts["academy"].game, DESIGNER, Role.PUBLISHER, author=None, password=PASSWORD)
    add_member(workshop.game, DESIGNER, Role.PUBLISHER, author=None)
    _work_in_the_academy(drafts["academy"], designer)
    _work_in_the_workshop(workshop, designer, kept)
    _schedule(workshop.game)
    set_needs_approval(drafts["delivery"].game, True, author=None)
    with receiving() as receiver:
        webhook = add_webhook(
            workshop.game,
            Service.PLAIN,
            receiver.address,
            Topic.values,
            author=None,
            language="en",
            site_url="https://shop.example.com",
        )
    revoked = _token("production", f"--game={WORKSHOP}")
    revoke_token(ChannelToken.objects.get(), author=None)
    return {
        "academy": _token("production"),
        "server": _token("production", "--label=서버", f"--game={WORKSHOP}"),
        "client": _token("production", "--client", f"--game={WORKSHOP}"),
        "staging": _token("staging", f"--game={WORKSHOP}"),
        "revoked": revoked,
        "designer": issue_personal_token(designer, "스크립트"),
        "viewer": issue_personal_token(User.objects.get(username="leaver")),
        "webhook": webhook.secret,
    }


def main(folder):
    kept = Path(folder)
    run("migrate", "--verbosity=0")
    with at_time(NOW), migrated():
        asked = questions(use_the_program(kept))
        run("backup", kept / "backup.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(kept / "shopsmith.sqlite3")])
    return asked
