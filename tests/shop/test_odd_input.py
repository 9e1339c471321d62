"""One case of each kind of fault that fuzzing has found."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.shop.shipping.steps import bearer, bundle_url


@pytest.mark.parametrize("ticked", ["NaN", "9" * 30, "²", ""])
@pytest.mark.parametrize("page", ["auth/user", "shop/goldprice"])
def test_the_admin_refuses_a_selection_that_is_not_rows(admin_client, draft, page, ticked):
    posted = {"action": "delete_selected", "index": 0, "_selected_action": ticked}
    assert admin_client.post(f"/admin/{page}/", posted).status_code == 400


@pytest.mark.parametrize("selection", ["9" * 5000, "[" * 5000], ids=["huge", "deep"])
def test_a_bulk_edit_refuses_a_selection_that_cannot_be_read(signed_in, draft, selection):
    response = signed_in.post(draft.url("table_bulk", "tiers"), {"operation": "add", "selection": selection})
    assert "Select at most" in response.text


@pytest.mark.parametrize(
    ("content", "encoding", "said"),
    [(rb'[{"tier": 1, "\ud800": 2}]', "", "not valid JSON"), (b"tier,+2AA-\n1,2", "utf-7", "not text in utf-7")],
)
def test_half_a_character_in_a_file_is_refused(signed_in, draft, content, encoding, said):
    posted = {"import_file": SimpleUploadedFile("tiers", content), "encoding": encoding}
    assert said in signed_in.post(draft.url("import_file"), posted).text


@pytest.mark.parametrize(("query", "status"), [("floor=x", 422), ("floor=99&biome=x", 422), ("biome=%00", 400)])
def test_the_api_refuses_only_as_its_specification_says(client, draft, query, status):
    url = bundle_url(draft, "staging", "odds")
    response = client.get(f"{url}?{query}", headers={"Authorization": bearer(draft, "staging")})
    assert (response.status_code, type(response.json()["detail"])) == (status, str)
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert str(status) in paths["/api/v1/games/{game}/channels/{channel}/odds"]["get"]["responses"]
