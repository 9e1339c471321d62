import gzip

import pytest

GZIP = {"Accept-Encoding": "gzip, deflate, br"}


def test_pages_and_json_are_compressed_for_those_who_accept_it(signed_in, draft):
    for url in (draft.url("table", "items"), "/api/v1/openapi.json"):
        plain, packed = signed_in.get(url), signed_in.get(url, headers=GZIP)
        assert len(gzip.decompress(packed.content)) == len(plain.content) > 2 * len(packed.content)
        assert ["Accept-Encoding" in each["Vary"] for each in (plain, packed)] == [True, True]


@pytest.mark.parametrize("headers", [{"Accept-Encoding": "gzip; q=0.0"}, {"Sec-Fetch-Site": "cross-site"}])
def test_not_when_it_is_refused_or_another_site_asks(client, db, headers):
    assert "Content-Encoding" not in client.get("/login/", headers=GZIP | headers)


def test_a_workbook_is_not_compressed_twice(signed_in, draft):
    answer = signed_in.get(draft.url("odds_table", "xlsx", language="en", floors=1), headers=GZIP)
    assert (answer.content[:2], answer.get("Content-Encoding")) == (b"PK", None)


def test_a_static_file_is_compressed_and_still_revalidated_and_served_in_part(client):
    url = "/static/admin/css/base.css"
    plain, packed = client.get(url).getvalue(), client.get(url, headers=GZIP)
    assert gzip.decompress(packed.getvalue()) == plain
    again = client.get(url, headers=GZIP | {"If-None-Match": packed["ETag"]})
    assert (again.status_code, again["Vary"]) == (304, "Accept-Encoding")
    assert client.get(url, headers=GZIP | {"Range": "bytes=0-499"}).getvalue() == plain[:500]
