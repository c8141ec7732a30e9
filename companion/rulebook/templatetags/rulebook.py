from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from companion.rulebook.book import RULE_ID

register = template.Library()


@register.filter
def cross_linked(text: str, page: str = "") -> SafeString:
    """Makes each rule id a link to its anchor on this page, or on another."""
    return mark_safe(RULE_ID.sub(rf'<a href="{escape(page)}#\g<0>">\g<0></a>', escape(text)))
