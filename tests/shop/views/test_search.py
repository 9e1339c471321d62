import unicodedata

import pytest
from django.utils import translation

from economy.tables.derived import grid_of
from economy.tables.row_titles import row_title
from economy.tables.search import search_table, search_words
from tests.building import add, change, save, stored
from tests.databases import sample_draft


def found(client, draft, query, language="en"):
    context = client.get(draft.url("search", q=query), headers={"Accept-Language": language}).context
    rows = [f"{each.table.name} {each.table.key_text(hit.row)}" for each, hits, _ in context["tables"] for hit in hits]
    return [str(link.title) for link in context["pages"]] + rows


def test_search_finds_rows_in_every_table(signed_in, draft):
    assert found(signed_in, draft, "DAGGER.basic") == ["items dagger.basic", "gold_prices dagger.basic"]
    assert found(signed_in, draft, unicodedata.normalize("NFD", "사슬 갑옷")) == ["items armor.chain"]


def test_search_finds_a_page_by_the_game_s_own_name(signed_in, draft):
    assert found(signed_in, draft, "ochl_wallet_ladder") == ["Wallet ladder"]


def test_search_says_when_it_finds_nothing(signed_in, draft):
    assert "holds “&lt;zzz&gt;”" in signed_in.get(draft.url("search", q="<zzz>")).text


@pytest.mark.parametrize("typed", ["91,150", "91150", "９１，１５０", "91,150오클", "cost 91,150"])
def test_a_number_is_found_as_it_is_shown_or_typed(signed_in, draft, typed):
    save(draft, change("wallet_ladder", 7, cost=91150))
    assert found(signed_in, draft, typed) == ["wallet_ladder 7"]


@pytest.mark.parametrize(("typed", "language"), [("step 7", "en"), ("Step 7", "ko"), ("7단계", "ko"), ("7 단계", "ko")])
def test_a_row_is_found_by_its_title_and_comes_first(signed_in, draft, typed, language):
    rows = found(signed_in, draft, typed, language)
    assert rows[0] == "wallet_ladder 7" and not any(row.startswith("wallet_ladder") for row in rows[1:])


def test_a_row_is_found_by_the_name_behind_an_id(signed_in, draft):
    save(draft, change("items", "dagger.basic", name="녹슨 비수", name_en="Rusty Dirk"))
    for typed in ("rusty dirk", "녹슨 비수"):
        assert found(signed_in, draft, typed) == ["items dagger.basic", "gold_prices dagger.basic"]


def test_a_choice_is_found_by_its_label(signed_in, draft):
    assert found(signed_in, draft, "철퇴 무기", "ko") == found(signed_in, draft, "철퇴 weapon") != []


def test_the_grid_is_offered_only_for_what_its_own_search_finds(signed_in, draft):
    save(draft, *(add("items", id=f"zz{n}", name="Z", category="weapon", weight=777) for n in range(8)))
    assert "See them all" in signed_in.get(draft.url("search", q="zz")).text
    assert "See them all" not in signed_in.get(draft.url("search", q="weight 777")).text
    assert len(found(signed_in, draft, "weight 777")) == 8


@pytest.mark.parametrize("sample", ["academy", "delivery", "general-store"])
@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_table_s_last_row_is_found_by_its_title_and_figures(db, sample, language):
    snapshot = stored(sample_draft(sample))
    with translation.override(language):
        for name, table in snapshot.active_tables.items():
            derived = grid_of(snapshot, name).derived
            for row in list(snapshot[table])[-1:]:
                figures = [each.figures(snapshot).get(row.uid) for each in derived]
                shown = [f"{each:,}" if type(each) is int else each for each in figures if type(each) is not float]
                for text in (row_title(snapshot, table, row), *filter(None, shown)):
                    hits = search_table(snapshot, table, derived, search_words(str(text)), 1000)
                    assert hits and row in [hit.row for hit in hits.hits], (name, str(text))
