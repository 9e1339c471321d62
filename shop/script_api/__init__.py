"""The API for scripts: a draft's schema, rows and findings, and edits to it, as the owner of a personal token.

Where a command has --json, the answer here is the same document.
"""

from ninja import NinjaAPI

from shop.script_api import reading, writing
from shop.script_api.access import PersonalToken
from shop.script_api.refusals import answer_refusals


def add_script_routes(api: NinjaAPI) -> None:
    for router in (reading.router, writing.router):
        api.add_router("", router, auth=PersonalToken(), tags=["Scripts"])
    answer_refusals(api)
