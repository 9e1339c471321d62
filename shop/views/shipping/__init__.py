"""From draft to production: drafts, review, merge, releases, channels, and who may do which."""

from shop.views.shipping import channels, drafts, members, merging, releases, review

urlpatterns = [page for area in (drafts, review, merging, releases, channels, members) for page in area.urlpatterns]
