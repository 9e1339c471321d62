import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from shop.models import Role
from shop.snapshots import forget_all
from tests.building import row_of, stored
from tests.server import HttpClient, real_server

CLIENTS, SAVES = 8, 100


@pytest.mark.django_db(transaction=True)
def test_8_clients_making_100_saves_each_lose_nothing_and_get_no_500(draft, member):
    """Two clients share each row, with a column each, and every save names the value that it replaces."""
    rows = [row_of(stored(draft), "items", id) for id in ("dagger.basic", "bow.basic", "rope.silk", "kit.repair")]
    cells = [(row, column) for row in rows for column in ("weight", "stack_size")]
    users = [member(f"designer{number}", Role.DESIGNER) for number in range(CLIENTS)]
    url, first_revision = draft.url("table_edits", "items"), draft.revision

    def work(client, cell):
        row, column = cell
        seen, since, statuses = getattr(row, column), "", []
        for value in range(1001, 1001 + SAVES):
            edit = {"op": "update", "uid": row.uid, "values": {column: str(value)}, "seen": {column: seen}}
            status, answer = client.post(url, {"edits": [edit], "since": since})
            statuses.append(status)
            if status == 200:
                seen, since = value, json.loads(answer)["state"]["stamp"]
        return statuses

    with real_server() as server, ThreadPoolExecutor(CLIENTS) as pool:
        answered = list(pool.map(work, [HttpClient(server, user) for user in users], cells))

    assert answered == [[200] * SAVES] * CLIENTS
    forget_all()
    after = stored(draft).rows("items").by_uid
    assert [getattr(after[row.uid], column) for row, column in cells] == [1000 + SAVES] * CLIENTS
    assert draft.revision == first_revision + CLIENTS * SAVES
    assert [draft.change_sets.filter(author=user).count() for user in users] == [SAVES] * CLIENTS
