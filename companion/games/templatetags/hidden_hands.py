"""The warning beside a download that holds what a running game hides."""

from django import template

from collection.shelf import Member
from companion.games import notices

register = template.Library()


@register.inclusion_tag("games/_table_is_told.html")
def my_data_warning(member: Member) -> dict[str, int]:
    return {"count": len(notices.told_of_my_data(member))}


@register.inclusion_tag("games/_table_is_told.html")
def backup_warning() -> dict[str, int]:
    return {"count": len(notices.told_of_a_backup())}
