"""Spreadsheets in and out, and new games."""

from django.urls import path

from shop.views.files import downloads, importing, new_game

urlpatterns = [
    path("import/", importing.import_page, name="import_file"),
    path("spreadsheets/", downloads.spreadsheets_page, name="spreadsheets"),
    path("spreadsheets/game", downloads.whole_game, name="export_tables"),
    path("spreadsheets/tables/<str:table>", downloads.one_table, name="export_table"),
    path("spreadsheets/templates/<str:table>", downloads.one_table, {"blank": True}, name="table_template"),
]
# Outside any draft.
site_urlpatterns = [path("new-game/", new_game.new_game_page, name="new_game")]
