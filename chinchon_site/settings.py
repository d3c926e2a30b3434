"""Django's settings. Whatever an operator may change comes from the environment."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings

from chinchon_site.config import data_folder, limits, logs, redis_clients
from chinchon_site.config import environment as env
from chinchon_site.config.limits import *  # noqa: F403
from chinchon_site.server import checkpoints

django_stubs_ext.monkeypatch()
# The expert's matrices are small, and threads that wait for them only burn the other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Folders

PACKAGE_DIR = Path(__file__).resolve().parent
_IS_WHEEL = (PACKAGE_DIR / "templates").is_dir()
RESOURCE_DIR = PACKAGE_DIR if _IS_WHEEL else PACKAGE_DIR.parent
_DEFAULT_DATA_DIR = "~/.local/share/chinchon" if _IS_WHEEL else str(RESOURCE_DIR / "data")
DATA_DIR = Path(env.text("CHINCHON_DATA_DIR", _DEFAULT_DATA_DIR)).expanduser().absolute()
if not env.flag("CHINCHON_STATELESS"):
    data_folder.prepare(DATA_DIR)

# Safety

DEBUG = env.flag("CHINCHON_DEBUG")
SECRET_KEY = env.text("SECRET_KEY") or data_folder.secret_key(DATA_DIR)
SECRET_KEY_FALLBACKS = env.secrets("SECRET_KEY_FALLBACKS")
SITE_URL = env.url("SITE_URL", "https", "http").rstrip("/").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.names("ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = []
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS.append(SITE_URL)
# Where `serve` is reached from other devices; it sets this itself.
NETWORK_URL = ""
_IS_HTTPS = SITE_URL.startswith("https:")
TRUSTED_PROXIES = env.networks("TRUSTED_PROXIES", "127.0.0.1 ::1" if _IS_HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _IS_HTTPS
SECURE_SSL_REDIRECT = _IS_HTTPS
SECURE_HSTS_PRELOAD = env.flag("HSTS_PRELOAD")
# The browsers' preload list takes a domain only with its subdomains.
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("HSTS_SUBDOMAINS", default=SECURE_HSTS_PRELOAD)
# Django warns of these two, but only the host knows what else runs under the domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = env.number("HSTS_SECONDS", 365 * 24 * 60 * 60) if _IS_HTTPS else 0
# Monitors ask each process itself, past the proxy.
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
METRICS_TOKEN = env.text("METRICS_TOKEN")
SESSION_ENGINE = "accounts.login.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 90 * 24 * 60 * 60
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Whose site it is

SITE_NAME = env.text("SITE_NAME", "Chinchón")
SITE_OPERATOR = env.text("SITE_OPERATOR")
SITE_CONTACT = env.mail_address("SITE_CONTACT")
SITE_SOURCE_URL = env.url("SITE_SOURCE_URL", "https", "http")

# The application

SOCIALACCOUNT_PROVIDERS = env.json_object("SOCIAL_LOGIN")
INSTALLED_APPS = [
    "chinchon_site",
    "competitions",
    "training",
    "pads",
    "lobby",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS),
    "lobby.desk.apps.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "chinchon_site.public.headers.WithdrawHstsMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "chinchon_site.public.headers.NoIndexMiddleware",
    "chinchon_site.monitoring.outage_pages.OutageMiddleware",
    "chinchon_site.doubled_forms.DoubledFormsMiddleware",
    "accounts.login.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "accounts.login.tokens.TokenMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.ChosenLanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.sanctions.BanMiddleware",
    "accounts.guests.GuestMiddleware",
    "accounts.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "chinchon_site.urls"
ASGI_APPLICATION = "chinchon_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.addresses.mail.page_context",
                "accounts.login.destinations.page_context",
                "sockets.outages.page_context",
                "games.views.way_back.active_table",
                "games.tables.my_rules.page_context",
                "chinchon_site.public.pages.page_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "chinchon_site.templatetags.design",
                "chinchon_site.templatetags.live",
                "chinchon_site.templatetags.once",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [RESOURCE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "chinchon_site.config.static_files.ModuleAwareStorage"}}

LANGUAGES = [("hr", "Hrvatski"), ("en", "English"), ("es", "Español")]
LANGUAGE_CODE = env.choice("SITE_LANGUAGE", tuple(dict(LANGUAGES)), "hr")
LOCALE_PATHS = [RESOURCE_DIR / "locale"]
FORMAT_MODULE_PATH = "chinchon_site.formats"
TIME_ZONE = env.time_zone("TIME_ZONE", "Europe/Zagreb")

# The two ways to run

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SQLITE_PATH = DATA_DIR / "chinchon.sqlite3"
DATABASES: dict[str, dict[str, Any]]
if _postgresql := env.postgresql("DATABASE_URL"):
    # Six of these are kept by the threads for moves, batches and the heartbeat.
    _pool = {"min_size": 2, "max_size": max(8, env.number("DATABASE_POOL_SIZE", 16)), "timeout": 3}
    # By default the pauses between its attempts to reconnect would grow to minutes.
    _pool["reconnect_timeout"] = 1
    _postgresql.setdefault("OPTIONS", {}).update(pool=_pool, connect_timeout=5)
    _postgresql |= {"CONN_HEALTH_CHECKS": True, "CONN_MAX_AGE": 0}
    # A cursor that outlives its transaction is lost behind PgBouncer.
    DATABASES = {"default": _postgresql | {"DISABLE_SERVER_SIDE_CURSORS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": SQLITE_PATH,
            # Without these, writers that overlap fail with "database is locked".
            "OPTIONS": {
                "init_command": checkpoints.PRAGMAS,
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }

REDIS_URL = env.url("REDIS_URL", "redis", "rediss", "unix")
CHINCHON_NAMESPACE = ""
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHINCHON_NAMESPACE = redis_clients.namespace(REDIS_URL, DATABASES["default"]["NAME"])
    CHANNEL_LAYERS = {
        "default": {
            # The core layer's receive() dies after five idle seconds, and when Redis restarts.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, **redis_clients.PATIENCE}],
                "prefix": CHINCHON_NAMESPACE,
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "chinchon_site.server.shared_cache.SharedCache",
            # In a list, or Django would split it at a comma in the password.
            "LOCATION": [REDIS_URL],
            "KEY_PREFIX": CHINCHON_NAMESPACE,
            "OPTIONS": redis_clients.PATIENCE,
        }
    }
    CELERY_BROKER_URL = redis_clients.broker_url(REDIS_URL)
    CELERY_BROKER_USE_SSL = redis_clients.broker_tls(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS = redis_clients.BROKER_PATIENCE
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            "CONFIG": {"capacity": 10_000, "group_expiry": 10**9},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            # With Django's 300, a busy minute would push out the counts of wrong passwords.
            "OPTIONS": {"MAX_ENTRIES": 10_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    # Opening SQLite takes longer than most tasks.
    CELERY_DB_REUSE_MAX = 1000
# For `{% cache %}`. Each process has its own, since a row renders faster than Redis answers.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "template_fragments",
    "OPTIONS": {"MAX_ENTRIES": 2000},
}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "chinchon_site.celery:Scheduler"
CELERY_TASK_ROUTES = {
    "chinchon_site.tasks.sweep": {"queue": "clock"},
    "chinchon_site.tasks.probe_queues": {"queue": "clock"},
    "games.tasks.rank": {"queue": "slow"},
    "games.tasks.review": {"queue": "slow"},
    "lobby.tasks.study_reported": {"queue": "slow"},
    "chinchon_site.tasks.clean_up": {"queue": "slow"},
}
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "chinchon_site.tasks.sweep", "schedule": 1, "options": {"expires": 3}},
    "probe-queues": {
        "task": "chinchon_site.tasks.probe_queues",
        "schedule": limits.CHINCHON_PROBE_SECONDS,
        "options": {"expires": 5},
    },
    "clean-up": {"task": "chinchon_site.tasks.clean_up", "schedule": 10 * 60},
}

# Accounts and mail

_mail = env.mail("EMAIL_URL")
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
EMAIL_TIMEOUT = 30
vars().update(_mail or {})
DEFAULT_FROM_EMAIL = env.text(
    "EMAIL_FROM", f"chinchon@{urlsplit(SITE_URL).hostname or 'localhost'}"
)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.login.hashing.PasswordHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
ACCOUNT_ADAPTER = "accounts.login.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.login.forms.LoginForm",
    "signup": "accounts.login.forms.SignupForm",
    "reset_password": "accounts.addresses.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _mail else "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Lets several accounts name an address, until one of them confirms it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# A guest is logged in, and must still be able to log in or register.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_RATE_LIMITS = {
    "new_guest": f"{limits.CHINCHON_GUESTS_AN_HOUR or 1}/h/ip",
    "bot_request": f"{limits.CHINCHON_BOT_REQUESTS_A_MINUTE or 1}/m/key",
    "new_pad": f"{limits.CHINCHON_PADS_AN_HOUR or 1}/h/ip",
    "signup": f"{limits.CHINCHON_SIGNUPS_A_MINUTE}/m/ip",
    "login": f"{limits.CHINCHON_LOGINS_A_MINUTE}/m/ip",
    "login_failed": f"{limits.CHINCHON_WRONG_PASSWORDS_A_MINUTE}/m/ip,"
    f"{limits.CHINCHON_WRONG_PASSWORDS_AN_ACCOUNT}/5m/key",
    "reset_password": f"{limits.CHINCHON_LOGINS_A_MINUTE}/m/ip,5/m/key",
    "reset_password_from_key": f"{limits.CHINCHON_LOGINS_A_MINUTE}/m/ip",
    # allauth's limit skips a mail without a word, so `accounts.addresses.mail` has its own.
    "confirm_email": None,
    "link_from_visitor_to_address": "6/10m/key",
    "link_to_address": f"18/10m/key,{limits.CHINCHON_ADDRESS_LINKS_AN_HOUR or 1}/h/ip",
}
CHINCHON_SIGNUP = env.choice("CHINCHON_SIGNUP", ("open", "invitation", "closed"), "open")
# Those of Chrome, Chromium, Firefox, Safari and Edge. A leading dot includes the subdomains.
CHINCHON_PUSH_HOSTS = env.names(
    "CHINCHON_PUSH_HOSTS",
    "fcm.googleapis.com jmt17.google.com .push.services.mozilla.com .push.apple.com "
    ".notify.windows.com",
)
# Whoever comes through a provider still chooses a nickname.
SOCIALACCOUNT_ADAPTER = "accounts.login.adapter.SocialAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.login.forms.SocialSignupForm"}
if SOCIALACCOUNT_PROVIDERS:
    # Browsers apply this to the redirect to the provider too.
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"].append("https:")

LOGGING = logs.configuration(env.choice("LOG_LEVEL", tuple(logs.LEVELS), "info"))
