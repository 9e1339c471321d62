"""Writing formulas, and seeing what they read and move."""

from django.urls import path

from shop.views.formulas import vocabulary

urlpatterns = [
    path("formulas/names/", vocabulary.names, name="formula_names"),
]
