from tests.conftest import PASSWORD


def test_a_password_is_changed_on_a_page_that_leads_back_to_the_draft(signed_in, designer, draft):
    address, way_back = f"/admin/draft/{draft.pk}/password_change/", f'href="{draft.url("overview")}"'
    typed = {"old_password": "wrong", "new_password1": "three-red-foxes", "new_password2": "three-red-foxes"}
    refused = signed_in.post(address, typed).text
    assert "Your old password was entered incorrectly." in refused and way_back in refused
    done = signed_in.post(address, typed | {"old_password": PASSWORD}, follow=True).text
    assert "Your password is changed" in done and way_back in done
    designer.refresh_from_db()
    assert designer.check_password("three-red-foxes")
