"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SHOPSMITH_HOME"] = tempfile.mkdtemp(prefix="shopsmith-tests-")
atexit.register(shutil.rmtree, os.environ["SHOPSMITH_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, HOME  # noqa: E402

# A file, not memory: the live server's threads then queue for the database as they do in production.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    # Nothing here has to outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"] + "_test"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
# Another thread would not see what a test has written in its transaction.
BACKGROUND_THREADS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Looks a static file up when it is asked for. Otherwise each test's client would first list them all.
WHITENOISE_AUTOREFRESH = True
# Each test leaves a game behind.
CACHE_BYTES = 32 * 2**20
