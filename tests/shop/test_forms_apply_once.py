"""A form that reaches the server twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from shop.models import Comment
from tests.crawling import parsed
from tests.server import HttpClient, real_server


def comment_form(client, draft, text):
    offered = parsed(client.get(draft.url("review")).text).asks(draft.url("review"))
    return next(ask.fields for ask in offered if "text" in ask.fields) | {"text": text}


def comments():
    return list(Comment.objects.order_by("pk").values_list("text", flat=True))


def test_a_repeat_is_led_to_the_same_page_and_told_so(signed_in, draft):
    form = comment_form(signed_in, draft, "Too dear")
    first, second = (signed_in.post(draft.url("review"), form, follow=True) for _ in range(2))
    assert (comments(), second.redirect_chain) == (["Too dear"], first.redirect_chain)
    assert "the repeat was ignored" in second.text


def test_the_same_words_on_a_page_loaded_anew_are_no_repeat_nor_are_other_words_on_the_same_page(signed_in, draft):
    signed_in.post(draft.url("review"), comment_form(signed_in, draft, "Yes"))
    form = comment_form(signed_in, draft, "Yes")
    signed_in.post(draft.url("review"), form)
    signed_in.post(draft.url("review"), form | {"text": "No"})
    assert comments() == ["Yes", "Yes", "No"]


def test_a_refused_form_is_judged_again(signed_in, draft):
    form = comment_form(signed_in, draft, "bell\x07")
    assert [signed_in.post(draft.url("review"), form).status_code for _ in range(2)] == [409, 409]


def test_a_form_may_sign_its_sender_out(signed_in):
    assert signed_in.post("/admin/logout/", {"csrfmiddlewaretoken": "t" * 32}).status_code == 302
    assert signed_in.get("/")["Location"] == "/login/?next=/"


@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_together_are_applied_once(draft, designer):
    with real_server() as server, ThreadPoolExecutor(4) as pool:
        clients = [HttpClient(server, designer) for _ in range(4)]
        form = {"text": "Once", "csrfmiddlewaretoken": "t" * 32}
        statuses = list(pool.map(lambda client: client.submit(draft.url("review"), **form), clients))
    assert (statuses, comments()) == ([302] * 4, ["Once"])
