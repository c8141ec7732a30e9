"""Template helpers for the design system."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

FAMILIES = ("character", "item", "location", "haven", "disaster", "combat")
POWERS = {"power", "enhancement", "global", "flash", "tool", "equipment"}


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon from components/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.filter
def family(card_type: object) -> str:
    """The colour and icon that a card type takes: "Minor Disaster" gives "disaster", and "Flash Effect" "power"."""
    words = str(card_type).lower().replace("_", " ").split()
    if POWERS.intersection(words):
        return "power"
    return next((name for name in FAMILIES if name in words), "cards")
