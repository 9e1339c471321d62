"""The draft's front page."""

from django.urls import path

from shop.views.overview import first_run, page, rule_groups, unconfirmed

urlpatterns = [
    path("", page.overview, name="overview"),
    path("findings/of-rule/", rule_groups.findings_of_rule, name="findings_of_rule"),
    path("unconfirmed/<str:table>/", unconfirmed.unconfirmed_rows, name="unconfirmed_rows"),
    path("begin/", first_run.begin, name="begin"),
    path("open-sample/", first_run.open_sample, name="open_sample"),
]
