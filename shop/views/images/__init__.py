"""Images in and out."""

from django.urls import path

from shop.views.images import importing, serving

urlpatterns = [
    path("import/images/", importing.images_page, name="import_images"),
    path("import/images/files/", importing.upload, name="upload_images"),
    path("import/images/download/", serving.all_images, name="all_images"),
]
# Outside any draft, so that a browser keeps one copy for all of them.
site_urlpatterns = [
    path("images/<str:game>/small/images/<str:name>", serving.image, {"small": True}),
    path("images/<str:game>/images/<str:name>", serving.image),
]
