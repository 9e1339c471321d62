import unicodedata


def found(client, draft, query):
    context = client.get(draft.url("search", q=query)).context
    rows = [f"{table.name} {table.key_text(hit.row)}" for table, hits, _ in context["tables"] for hit in hits]
    return [str(link.title) for link in context["pages"]] + rows


def test_search_finds_rows_in_every_table(signed_in, draft):
    assert found(signed_in, draft, "DAGGER.basic") == ["items dagger.basic", "gold_prices dagger.basic"]
    assert found(signed_in, draft, unicodedata.normalize("NFD", "사슬 갑옷")) == ["items armor.chain"]


def test_search_finds_a_page_by_the_game_s_own_name(signed_in, draft):
    assert found(signed_in, draft, "ochl_wallet_ladder") == ["Wallet ladder"]


def test_search_says_when_it_finds_nothing(signed_in, draft):
    assert "holds “&lt;zzz&gt;”" in signed_in.get(draft.url("search", q="<zzz>")).text
