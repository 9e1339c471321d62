import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()
# At the first request and not now, because a server may fork after it has imported this.
request_started.connect(import_string("shop.clock.start"))
