"""The game's languages side by side, the choice of columns, and the translators' workbook."""

from django.urls import path

from shop.views.languages import cells, listing, page, workbook

ROUTES = [
    path("languages/", page.languages_page, name="languages"),
    path("languages/save/", cells.save_cell, name="save_translation"),
    path("languages/preview/", page.set_preview_language, name="preview_language"),
    path("languages/set-up/", listing.set_up_page, name="language_set_up"),
    path("languages/set-up/codes/", listing.code_suggestions, name="language_suggestions"),
    path("languages/translators/", workbook.translators_page, name="translators"),
    path("languages/translators/download/", workbook.download, name="translator_workbook"),
]
