"""Settings, all from the environment. `docs/reference/settings.md` lists them."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONCE, NONE, SELF, UNSAFE_INLINE
from django.core.exceptions import ImproperlyConfigured

from nextrung import logs
from nextrung.data_folder import open_folder

django_stubs_ext.monkeypatch()
env = environ.Env()


def flag(name: str) -> bool:
    value = env.str(name, "false").lower()
    if value not in ("true", "false", "1", "0", ""):
        raise ImproperlyConfigured(f"{name} is “{value}”; it must be true or false.")
    return value in ("true", "1")


DEBUG = flag("NEXTRUNG_DEBUG")
DEMO = flag("NEXTRUNG_DEMO")
DATA_DIR = open_folder(env.str("NEXTRUNG_DATA_DIR", ""), demo=DEMO)


def outside_demo(name: str) -> str:
    """The demo lets anyone in, so it ignores every setting that leads to real data or people."""
    return "" if DEMO else env.str(name, "")


SECRET_KEY = outside_demo("NEXTRUNG_SECRET_KEY") or (DATA_DIR / "secret_key").read_text()
# Machines that share a database must share the key, so `installation.prepare` then reads it from there.
SECRET_KEY_IN_DATABASE = bool(outside_demo("DATABASE_URL")) and not outside_demo("NEXTRUNG_SECRET_KEY")

# The address that people type. Without it the site answers on this machine only.
SITE_URL = outside_demo("NEXTRUNG_URL").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    site = urlsplit(SITE_URL)
    if site.scheme not in ("http", "https") or not site.hostname or site.path:
        raise ImproperlyConfigured("NEXTRUNG_URL must look like https://learn.example.com, without a path.")
    ALLOWED_HOSTS.append(site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
# Cookies ignore ports, so the demo's must not replace those of a real site on the same machine.
SESSION_COOKIE_NAME = "nextrung_demo" if DEMO else "nextrung"

# Proxy

try:
    TRUSTED_PROXIES = [
        ip_network(each, strict=False)
        for each in outside_demo("NEXTRUNG_TRUSTED_PROXIES").replace(",", " ").split()
    ]
except ValueError:
    raise ImproperlyConfigured("NEXTRUNG_TRUSTED_PROXIES must look like 127.0.0.1,10.0.5.0/24.") from None
if SITE_URL.startswith("https:"):
    # Without a proxy's word every request looks unencrypted, and would be redirected for ever.
    SECURE_SSL_REDIRECT = bool(TRUSTED_PROXIES)
    SECURE_SSL_HOST = site.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# HSTS for subdomains and for browsers' preload lists binds other sites, so it is the domain owner's to set.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "nextrung",
    "nextrung.accounts",
    "nextrung.api",
    "nextrung.xapi",
    "nextrung.scim",
    "classes",
    "competency_tree",
    "recommender",
    "lms",
    "core",
    # Simple: the admin modules are loaded with the URLs, which commands do not need.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_cotton",
    "django_filters",
    "django_htmx",
    "django_tables2",
    "django_tomselect",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "nextrung.middleware.entrance",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "core.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "nextrung.urls"
WSGI_APPLICATION = "nextrung.wsgi.application"

# Storage

DATABASES: dict[str, dict[str, Any]]
if outside_demo("DATABASE_URL"):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "nextrung.sqlite3"}}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock when they begin, in place of failing when they upgrade to it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32000",
    }
elif DATABASES["default"]["ENGINE"].endswith("postgresql"):
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/nextrung.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Jobs

REDIS_URL = outside_demo("REDIS_URL")
BROKER_FILE = DATA_DIR / "broker.sqlite3"
CELERY_APP_MODULE = "nextrung.celery"
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{BROKER_FILE}"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
JOB_LEASE_SECONDS = env.int("NEXTRUNG_JOB_LEASE_SECONDS", 30)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for the broker however long it is away
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "schedule")
if REDIS_URL:
    if urlsplit(REDIS_URL).scheme not in ("redis", "rediss"):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    _prefix = env.str("NEXTRUNG_REDIS_PREFIX", "")
    # A page does not wait for a Redis that is away: the sweep sends the job later.
    _patience = {"socket_connect_timeout": 1, "socket_timeout": 3}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": _prefix, "max_retries": 0, **_patience}
    CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
    CACHES = {
        "default": {
            "BACKEND": "nextrung.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": f"{_prefix}cache",
            "OPTIONS": _patience,
        }
    }

# Email

SENDS_EMAIL = bool(outside_demo("EMAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 20
if SENDS_EMAIL:
    try:
        _mail = env.email_url("EMAIL_URL")
        if "smtp" in _mail["EMAIL_BACKEND"] and not _mail["EMAIL_HOST"]:
            raise ValueError
    except (ImproperlyConfigured, KeyError, ValueError):
        # Without the value, which may hold a password.
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@mail.example.com:587."
        ) from None
    _usual_port = 465 if _mail.get("EMAIL_USE_SSL") else 587 if _mail.get("EMAIL_USE_TLS") else 25
    vars().update(_mail, EMAIL_PORT=_mail["EMAIL_PORT"] or _usual_port)
DEFAULT_FROM_EMAIL = (
    outside_demo("NEXTRUNG_EMAIL_FROM") or f"Nextrung <nextrung@{urlsplit(SITE_URL).hostname or 'localhost'}>"
)

# Signing in

AUTH_USER_MODEL = "lms.Person"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600  # how long an invitation lasts
ACCOUNT_ADAPTER = "nextrung.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_FORMS = {"login": "nextrung.accounts.forms.LoginForm"}
ACCOUNT_RATE_LIMITS = False  # nextrung.accounts.throttle counts in the database instead
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
MFA_FORMS = {
    "authenticate": "nextrung.accounts.forms.SecondStepForm",
    "reauthenticate": "nextrung.accounts.forms.ConfirmByCodeForm",
    "activate_totp": "nextrung.accounts.forms.TurnOnForm",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # addresses come from HR
MFA_RECOVERY_CODES_SHOW_ONCE = True
MFA_TOTP_ISSUER = "Nextrung"
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be half a minute off

SOCIALACCOUNT_ADAPTER = "nextrung.accounts.sign_on.SocialAdapter"
OIDC_ISSUER = outside_demo("NEXTRUNG_OIDC_ISSUER").strip().rstrip("/")
OIDC_CLIENT_ID = outside_demo("NEXTRUNG_OIDC_CLIENT_ID").strip()
OIDC_CLIENT_SECRET = outside_demo("NEXTRUNG_OIDC_CLIENT_SECRET").strip()
OIDC_NAME = outside_demo("NEXTRUNG_OIDC_NAME") or "your company account"
OIDC_TRUST_EMAIL = flag("NEXTRUNG_OIDC_TRUST_EMAIL")
PASSWORD_SIGN_IN = DEMO or not flag("NEXTRUNG_OIDC_ONLY")
if OIDC_ISSUER or OIDC_CLIENT_ID or OIDC_CLIENT_SECRET or not PASSWORD_SIGN_IN:
    if not (OIDC_ISSUER and OIDC_CLIENT_ID and OIDC_CLIENT_SECRET):
        raise ImproperlyConfigured(
            "Single sign-on needs NEXTRUNG_OIDC_ISSUER, NEXTRUNG_OIDC_CLIENT_ID "
            "and NEXTRUNG_OIDC_CLIENT_SECRET."
        )
    # TLS is what proves that a token comes from the provider.
    _issuer = urlsplit(OIDC_ISSUER)
    _on_this_machine = _issuer.scheme == "http" and _issuer.hostname in ("localhost", "127.0.0.1", "::1")
    if not (_issuer.scheme == "https" or _on_this_machine):
        raise ImproperlyConfigured("NEXTRUNG_OIDC_ISSUER must begin with https://.")

# API

API_RATE = env.int("NEXTRUNG_API_RATE", 3000)  # requests a minute for one person; 0 lifts the limit
_frame = "nextrung.api.frame"
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [f"{_frame}.policies.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": [f"{_frame}.policies.HasRole"],
    "DEFAULT_THROTTLE_CLASSES": [f"{_frame}.policies.RateLimit"],
    "DEFAULT_PARSER_CLASSES": [f"{_frame}.policies.BoundedJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": f"{_frame}.lists.Pages",
    "DEFAULT_FILTER_BACKENDS": [f"{_frame}.lists.{name}" for name in ("Filters", "Search", "Ordering")],
    "DEFAULT_SCHEMA_CLASS": f"{_frame}.schema.Operation",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": f"{_frame}.errors.answer",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": f"{_frame}.policies.AnyAccept",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Nextrung API",
    "DESCRIPTION": "A token carries the rights of the person who holds it. Make one under API tokens.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay in their fields, where two of the same name cannot clash.
    "POSTPROCESSING_HOOKS": [],
}

# Pages

# A wheel carries the two top-level folders inside this package.
_package = Path(__file__).resolve().parent
ASSET_ROOT = _package if (_package / "templates").is_dir() else _package.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "core.templatetags.ui",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "nextrung.context.installation",
            ],
        },
    }
]
COTTON_ISOLATE_BY_DEFAULT = True
FORM_RENDERER = "core.forms.FormRenderer"
DJANGO_TABLES2_TEMPLATE = "table.html"
FILTERS_EMPTY_CHOICE_LABEL = "Any"
# A profile or a self-rating can have some hundreds of rows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_ROOT / "static"]
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, NONCE],
        "style-src": [SELF, UNSAFE_INLINE],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.str("NEXTRUNG_TIME_ZONE", "UTC")

# Logs

LOG_LEVEL = (env.str("NEXTRUNG_LOG_LEVEL", "") or "warning").upper()
if LOG_LEVEL not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("NEXTRUNG_LOG_LEVEL must be info, warning or error.")
LOGGING = logs.configuration(LOG_LEVEL, plain=DEBUG or flag("NEXTRUNG_PLAIN_LOGS"))
