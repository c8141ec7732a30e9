"""Django's settings. docs/hosting.md describes each environment variable."""

import os
from urllib.parse import urlsplit

from config import environment

DATA_DIR = environment.data_folder()
MEDIA_ROOT = DATA_DIR / "media"
# Whatever is kept here can be rebuilt, so backups leave it out.
CACHE_DIR = DATA_DIR / "cache"
BACKUP_DIR = environment.backup_folder(DATA_DIR)
# What to type in a terminal to run a command on this installation. Messages name commands with it.
COMMAND = environment.command()

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = os.environ.get("ANIMAYHEM_DEBUG") == "1"
DATABASES = {"default": environment.database(DATA_DIR, os.environ.get("DATABASE_URL", ""))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.redis_url()
CELERY_APP = "config.celery.app"
# The only address that the site ever fetches, and only when the owner asks. Empty turns the download off.
CARD_LIST_URL = os.environ.get(
    "ANIMAYHEM_CARD_LIST_URL", "https://github.com/wishmstr/Ani-Mayhem/archive/refs/heads/main.zip"
)

PROJECT_APPS = [
    "config",
    "config.accounts",
    "collection.jobs",
    "collection.throttle",
    "collection.catalogue",
    "collection.holdings",
    "collection.imports",
    "collection.trades",
    "collection.photos",
    "companion.setups",
    "companion.games",
    "companion.computers",
    "companion.table",
    "companion.history",
    "companion.rulebook",
]
INSTALLED_APPS = [
    *PROJECT_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.web.middleware.CompressText",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.web.freshness.AlwaysFresh",
    "config.web.repeats.KeepAnswers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.web.middleware.SignInRequired",
    "config.web.middleware.PlainRefusals",
    "django.contrib.messages.middleware.MessageMiddleware",
    "config.web.repeats.AnswerRepeats",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
STATIC_URL = "/static/"
LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = environment.time_zone()

# Members

AUTH_USER_MODEL = "accounts.Member"
LOGIN_URL = "/sign-in/"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

# Addresses and security

PUBLIC_URL = environment.address("ANIMAYHEM_URL")
# Where other devices find the site; empty while it listens on loopback alone. `serve --lan` fills it in.
REACHABLE_URL = PUBLIC_URL or environment.address("ANIMAYHEM_LAN_URL")
# Where they find it over HTTPS, which a live camera needs; empty if they cannot. `serve --lan` fills it in too.
SECURE_URL = PUBLIC_URL if PUBLIC_URL.startswith("https://") else ""
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
else:
    # A home computer goes by whatever name the router gives it. Nothing is trusted for its Host header.
    ALLOWED_HOSTS = ["*"]
TRUSTED_PROXIES = os.environ.get("ANIMAYHEM_PROXIES", "127.0.0.1")
CSRF_FAILURE_VIEW = "config.web.errors.form_expired"

HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
# Django asks for HSTS `preload`. It binds a whole domain for months, so it is for the domain's owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Over plain HTTP, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}
LARGEST_UPLOAD = 256 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# The REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "config.accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "config.api.parsing.StorableJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.api.negotiation.AlwaysAnswer",
    "EXCEPTION_HANDLER": "config.api.errors.answer",
    "DEFAULT_METADATA_CLASS": "config.api.metadata.WithoutFields",
    "DEFAULT_PAGINATION_CLASS": "config.api.paging.Pages",
    "PAGE_SIZE": 100,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    # `?format=` belongs to the exports.
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "animayhem",
    "DESCRIPTION": "Catalogue Ani-Mayhem cards, deal setups and referee games.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/favicon.svg",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "config.api.schema.add_refusals",
        "config.api.game_schema.add_commands",
    ],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "config.logs.Discreet"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "level": environment.log_level(),
        },
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move or a mistyped address is no fault of the site's.
        "django.request": {"level": "ERROR"},
        **{package: {"level": "INFO"} for package in ("config", "collection", "companion")},
    },
}
