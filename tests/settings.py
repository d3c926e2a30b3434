"""The site's settings, on the throw-away services that `scripts/test` starts."""

import atexit
import os
import shutil
import tempfile

# Whatever site this shell is set up for, the tests stay away from it.
for _name in list(os.environ):
    if _name.startswith(("CHINCHON_", "EMAIL_", "SITE_", "SECRET_KEY")):
        del os.environ[_name]
_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
_redis = os.environ.get("TEST_REDIS_URL")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = f"{_redis}/{_worker}" if _redis else ""
os.environ["CHINCHON_DATA_DIR"] = tempfile.mkdtemp(prefix="chinchon-test-")
atexit.register(shutil.rmtree, os.environ["CHINCHON_DATA_DIR"], ignore_errors=True)

from chinchon_site.settings import *  # noqa: E402, F403
from chinchon_site.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LANGUAGE_CODE = "en"
# A machine that runs several tests at once can be as slow as a full site.
CHINCHON_FULL_AT_MS = 60_000
# Each test client would begin by listing the static files. The real sites' tests cover them.
MIDDLEWARE = [name for name in MIDDLEWARE if "servestatic" not in name]
if not _redis:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
