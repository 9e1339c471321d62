"""Writing formulas, and seeing what they read and move."""

from django.urls import path

from shop.views.formulas import computed_cells, constants, reach, vocabulary

urlpatterns = [
    path("formulas/names/", vocabulary.names, name="formula_names"),
    path("formulas/follow/", computed_cells.follow, name="follow_formula"),
    path("formulas/panel/", reach.panel, name="formula_panel"),
    path("constants/", constants.constants_page, name="constants"),
    path("constants/impact/", constants.impact, name="constants_impact"),
    path("constants/save/", constants.save, name="save_constants"),
    path("constants/add/", constants.add, name="add_constant"),
]
