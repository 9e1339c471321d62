"""From draft to production: drafts, review, merge, releases, channels, and who may do which."""

from shop.views.shipping import channels, drafts, members, merging, promotions, releases, review, rollback, webhooks

_AREAS = (drafts, review, merging, releases, channels, rollback, promotions, members, webhooks)

urlpatterns = [page for area in _AREAS for page in area.urlpatterns]
