import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from economy.export import zipped


@pytest.mark.parametrize("content", [b"5", b'"text"', b"true"])
def test_zipped_game_data_that_is_no_object_is_refused(signed_in, draft, content):
    upload = SimpleUploadedFile("shop.zip", zipped({"shop-data.json": content}))
    response = signed_in.post(draft.url("import_file"), {"import_file": upload})
    assert "shop must be a list of JSON objects." in response.text
