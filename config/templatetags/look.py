"""Template helpers for the design system."""

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

FAMILIES = ("character", "item", "location", "haven", "disaster", "combat")
POWERS = {"power", "enhancement", "global", "flash", "tool", "equipment"}


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon from components/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def command(context: template.Context, words: str) -> str:
    """A command as it must be typed for this installation. Only its owner, or its own computer, is shown its paths."""
    request = context.get("request")
    if request is None:
        return f"animayhem {words}"
    is_here = not settings.PUBLIC_URL and request.META.get("REMOTE_ADDR") == "127.0.0.1"
    if words.startswith("serve") and request.get_port() not in ("80", "8000") and not request.is_secure():
        words += f" --port {request.get_port()}"
    return f"{settings.COMMAND if is_here or request.user.is_superuser else 'animayhem'} {words}"


@register.filter
def family(card_type: object) -> str:
    """The colour and icon that a card type takes: "Minor Disaster" gives "disaster", and "Flash Effect" "power"."""
    words = str(card_type).lower().replace("_", " ").split()
    if POWERS.intersection(words):
        return "power"
    return next((name for name in FAMILIES if name in words), "cards")
