import re

from shop.actions.drafts import delete_draft
from tests.shop.shipping.steps import fork


def test_the_page_of_a_draft_that_has_been_deleted_can_still_sign_out(signed_in, draft):
    copy = fork(draft)
    [address] = re.findall('action="([^"]*logout/)"', signed_in.get(f"/admin/draft/{copy.pk}/").text)
    delete_draft(copy, author=None)
    assert signed_in.post(address).status_code == 302
    assert "_auth_user_id" not in signed_in.session
