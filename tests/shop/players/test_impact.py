from shop.actions.releases import release_draft
from shop.models import Draft
from tests.building import change, save

TOLD = "Step 7 takes 24 clears, was 26."


def test_the_report_is_on_the_diff_merge_and_release_pages_and_in_the_command(draft, signed_in, command):
    assert "Step 7 takes 26 clears." in signed_in.get(draft.url("new_release")).text
    release_draft(draft, author=None)
    assert "Step 7 takes 26 clears." in signed_in.get(draft.url("release", 1)).text
    command("fork_draft", "cheaper")
    fork = Draft.objects.get(name="cheaper")
    assert "Nothing changes for players." in signed_in.get(fork.url("review")).text
    save(fork, change("wallet_ladder", 7, cost=800))
    for url in (fork.url("review"), draft.url("merge", **{"from": "cheaper"}), fork.url("new_release")):
        assert TOLD in signed_in.get(url).text, url
    release_draft(fork, author=None)
    assert TOLD in signed_in.get(draft.url("release", 2)).text
    assert f"### Wallet ladder\n\n- {TOLD}\n" in command("impact", 1, "cheaper").out
    assert command("impact", "main", 1, "--json").json["sections"] == []
    assert command("impact", "main", 9).code == 2
