"""What config/asgi.py would be without config.web.handler."""

from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from config.web.body_cap import BodyCap

application = ServeStaticASGI(BodyCap(get_asgi_application()))
