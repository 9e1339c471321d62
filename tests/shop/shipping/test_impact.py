from shop.actions.releases import release_draft
from shop.models import Draft
from tests.building import change, save
from tests.crawling import Page

TOLD = "Step 7 takes 24 clears, was 26."


def report_loader(client, url):
    """Asks for the report as the page at `url` does once it is shown."""
    [panel] = [more for _, more in Page(client.get(url).text).elements if more.get("id") == "impact"]
    send, address = (client.get, panel["hx-get"]) if "hx-get" in panel else (client.post, panel["hx-post"])
    return lambda: send(address, headers={"HX-Request": "true", "HX-Trigger": "impact"})


def report_on(client, url):
    return report_loader(client, url)().text


def test_the_report_is_on_the_diff_merge_and_release_pages_and_in_the_command(draft, signed_in, command):
    assert "Step 7 takes 26 clears." in report_on(signed_in, draft.url("new_release"))
    release_draft(draft, author=None)
    assert "Step 7 takes 26 clears." in report_on(signed_in, draft.url("release", 1))
    command("fork_draft", "cheaper")
    fork = Draft.objects.get(name="cheaper")
    assert "Nothing changes for players." in report_on(signed_in, fork.url("review"))
    save(fork, change("wallet_ladder", 7, cost=800))
    for url in (fork.url("review"), draft.url("merge", **{"from": "cheaper"}), fork.url("new_release")):
        assert TOLD in report_on(signed_in, url), url
    release_draft(fork, author=None)
    assert TOLD in report_on(signed_in, draft.url("release", 2))
    assert f"### Wallet ladder\n\n- {TOLD}\n" in command("impact", 1, "cheaper").out
    assert command("impact", "main", 1, "--json").json["sections"] == []
    assert command("impact", "main", 9).code == 2


def test_the_report_comes_after_its_page_and_is_of_the_revision_that_the_page_shows(draft, signed_in):
    save(draft, change("wallet_ladder", 7, cost=800))
    assert TOLD not in signed_in.get(draft.url("review")).text
    load = report_loader(signed_in, draft.url("review"))
    save(draft, change("wallet_ladder", 7, cost=5000))
    assert TOLD in load().text
    assert signed_in.get(draft.url("impact", to="gone")).status_code == 404
