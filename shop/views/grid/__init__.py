"""The table page, built once for every table."""

from django.urls import path

from shop.views.grid import bulk, formula_editor, identity, options, page, released, saved_views, saving
from shop.views.images.one_row import set_image

urlpatterns = [
    path("tables/<str:table>/", page.table_page, name="table"),
    path("tables/<str:table>/rows/", page.rows, name="table_rows"),
    path("tables/<str:table>/options/", options.options, name="table_options"),
    path("tables/<str:table>/side/", page.side, name="table_side"),
    path("tables/<str:table>/cell/", page.cell, name="table_cell"),
    path("tables/<str:table>/edits/", saving.save, name="table_edits"),
    path("tables/<str:table>/image/", set_image, name="set_image"),
    path("tables/<str:table>/confirm/", saving.confirm, name="table_confirm"),
    path("tables/<str:table>/undo/", saving.undo, name="table_undo"),
    path("tables/<str:table>/redo/", saving.redo, name="table_redo"),
    path("tables/<str:table>/bulk/", bulk.preview, name="table_bulk"),
    path("tables/<str:table>/formula/", formula_editor.save, name="save_formula"),
    path("tables/<str:table>/formula/preview/", formula_editor.preview, name="formula_preview"),
    path("tables/<str:table>/released/", released.released, name="table_released"),
    path("tables/<str:table>/views/", saved_views.save, name="save_view"),
    path("views/<int:number>/", saved_views.saved_view, name="saved_view"),
    path("locate-table/", identity.locate, name="locate_table"),
]
