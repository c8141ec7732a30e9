from django.conf import settings
from django.db import models

from collection.holdings.models import MAX_NAME, Change


class Trade(models.Model):
    """Cards to swap with one person, from the owner's side. It is a draft until it has a change."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trades")
    partner = models.CharField(max_length=MAX_NAME, blank=True)
    give = models.JSONField(default=dict, blank=True, help_text="Copies by card id, as `get` is.")
    get = models.JSONField(default=dict, blank=True)
    could_give = models.JSONField(default=dict, blank=True, help_text="Spares that the partner wants or lacks.")
    could_get = models.JSONField(default=dict, blank=True, help_text="The partner's spares that the owner could use.")
    friend = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The member whose share link was compared.",
    )
    is_shown = models.BooleanField(default=False, help_text="Whether the friend may see and adjust it.")
    answers = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="answer",
        help_text="The other member's trade, of which this records the second side.",
    )
    change = models.OneToOneField(Change, models.CASCADE, null=True, blank=True, related_name="trade")
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Trade with {self.partner or 'a friend'}"
