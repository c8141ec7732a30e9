from typing import Any

from django import template

from collection.shelf import member_of
from companion.setups.daily import streak_of

register = template.Library()
DAYS_SHOWN = 7


@register.inclusion_tag("setups/_today.html", takes_context=True)
def todays_deal(context: template.RequestContext, with_days: bool = False) -> dict[str, Any]:
    streak = streak_of(member_of(context.request))
    return {"streak": streak, "days": streak.days[:DAYS_SHOWN] if with_days else [], "in_history": with_days}
