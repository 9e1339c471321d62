"""Safe by default. docs/running.md lists the environment variables."""

import os
import re
import secrets
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from config import home
from config.database import database
from config.outages import without_traceback

django_stubs_ext.monkeypatch()
env = environ.Env()


def _setting(name: str, default: str = "") -> str:
    """A space around a value is a slip, and a common one in a service file or a batch file."""
    return os.environ.get(name, default).strip()


ROOT = Path(__file__).resolve().parent.parent
HOME = home.data_folder()
_generated_key = home.secret_key(HOME) if home.is_used else secrets.token_urlsafe(50)
SECRET_KEY = os.environ.get("SHOPSMITH_SECRET_KEY") or _generated_key
DEBUG = env.bool("SHOPSMITH_DEBUG", default=False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *_setting("SHOPSMITH_ALLOWED_HOSTS").replace(",", " ").split()]

_public = urlsplit(_setting("SHOPSMITH_PUBLIC_URL"))
if _public.geturl():
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path.strip("/"):
        raise SystemExit("SHOPSMITH_PUBLIC_URL must look like https://shop.example.com, with no path.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
PUBLIC_URL = _public.geturl().rstrip("/")
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Only this address is believed about a request's scheme and sender. config.server hands it to the server.
TRUSTED_PROXY = _setting("SHOPSMITH_TRUSTED_PROXY", "127.0.0.1" if _public.scheme == "https" else "")

INSTALLED_APPS = [
    "shop",
    "config.admin.MembersAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "import_export",
    "ninja",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "shop.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "shop.middleware.refuse_nul",
    "shop.middleware.announce_downloads",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "shop.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "shop.views.long_addresses.LongAddressMiddleware",
    "shop.middleware.ApplyFormsOnceMiddleware",
    "shop.middleware.lead_to_a_page",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In the wheel this folder is shop/templates, which APP_DIRS finds.
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

_database_timeout = _setting("SHOPSMITH_DATABASE_TIMEOUT") or "30"
DATABASES = {"default": database(_setting("DATABASE_URL"), HOME, _database_timeout)} if home.is_used else {}
# See config.background.
BACKGROUND_THREADS = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together: a studio shares one address, and a stranger must not lock a colleague out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # Tabler draws its ticks and arrows from SVG in its style sheet.
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# Cookies ignore the port, so the usual names would clash with any other Django site on this machine.
SESSION_COOKIE_NAME = "shopsmith_session"
CSRF_COOKIE_NAME = "shopsmith_csrf"
CSRF_FAILURE_VIEW = "shop.views.errors.csrf_failure"
# Room for the largest paste that the grid allows.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
FORMAT_MODULE_PATH = "config.formats"
LOCALE_PATHS = [ROOT / "shop" / "locale"]
TIME_ZONE = _setting("SHOPSMITH_TIME_ZONE") or "Asia/Seoul"
try:
    ZoneInfo(TIME_ZONE)
except (LookupError, ValueError, OSError):
    raise SystemExit("SHOPSMITH_TIME_ZONE must name a time zone, such as Asia/Seoul or UTC.") from None

_cache_mb = _setting("SHOPSMITH_CACHE_MB") or "512"
if not re.fullmatch("[0-9]{1,7}", _cache_mb):
    raise SystemExit("SHOPSMITH_CACHE_MB must be a whole number of megabytes, such as 512.")
CACHE_BYTES = int(_cache_mb) * 2**20

STATIC_URL = "static/"
# Served straight from the apps, so that no installation has a collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

# With DEBUG off, Django would otherwise report a 500 only by e-mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR", "filters": [without_traceback]}},
    "root": {"handlers": ["stderr"]},
}
