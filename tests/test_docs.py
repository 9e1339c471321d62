"""The docs' reference tables are the schema's, and their links lead somewhere."""

import re
from collections import Counter
from urllib.parse import unquote

import pytest

from economy.export.runtime_part import Runtime
from economy.modules import built_in_schema
from economy.tables.rule_codes import rule_codes
from scripts.build_docs import DOCS, regenerated

README = DOCS.parent / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{repeat}" if repeat else slug for slug, count in slugs.items() for repeat in range(count)}


def links_of(page):
    """(as written, the file, the anchor) for each relative link and image."""
    for link in re.findall(r"\]\((?![a-z]+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        path, _, anchor = unquote(link).partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        link
        for link, file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]


def test_every_link_and_anchor_leads_somewhere():
    assert [f"{page.name}: {link}" for page in PAGES for link in broken_links(page)] == []


def test_a_missing_page_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `pull`, 안내\n[a](#pull-안내) [b](#push) [c](gone.md) [d](page.md#comment) [e](https://example.com)\n"
        "```sh\n# comment\n```\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["#push", "gone.md", "page.md#comment"]


def test_the_readme_lists_every_page():
    listed = {file for _, file, _ in links_of(README)}
    assert [page.name for page in PAGES[1:] if page not in listed] == []


def test_the_reference_tables_are_those_of_the_schema():
    assert [page.name for page in PAGES if regenerated(text_of(page)) != text_of(page)] == [], "Run `make docs`."


def test_an_outdated_reference_table_is_written_anew():
    page = regenerated("Before\n<!-- generated: rules loot -->\n| `loot-gone` |\n<!-- end of generated -->\nAfter")
    assert "| `loot-cycle` | always an error | Loot tables nest in a cycle. |\n" in page
    assert "loot-gone" not in page
    assert (page[:6], page[-5:]) == ("Before", "After")


@pytest.mark.parametrize("module", built_in_schema().modules)
def test_a_modules_page_has_its_tables_rules_and_functions(module):
    schema = built_in_schema()
    page = text_of(DOCS / "modules" / f"{module}.md")
    assert f"<!-- generated: tables {module} -->" in page
    assert (f"<!-- generated: rules {module} -->" in page) == bool(rule_codes(schema, [module]))
    functions = [name for part in schema.parts(Runtime, [module]) for name in part.functions.split()]
    assert [name for name in functions if not re.search(rf"`{name}[`(]", page)] == []
