from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction


class Member(AbstractUser):
    """Somebody with an account. The site's owner is a superuser, who also invites members and makes backups."""

    _password: str | None  # Django keeps a new password here until it is saved.

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password ends the unused links for choosing one, by whichever way it was changed."""
        with transaction.atomic(using=kwargs.get("using")):
            if self.pk and self._password is not None:
                Invitation.objects.filter(member=self).delete()
            super().save(*args, **kwargs)


class Token(models.Model):
    """A key for scripts. Only its digest is kept, so neither the database nor a backup gives it away."""

    owner = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-created", "-pk"]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that works once: it admits a new member, or lets `member` choose a password."""

    digest = models.CharField(max_length=64, unique=True)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=80, blank=True)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["-expires", "-pk"]

    def __str__(self) -> str:
        return self.note or "Invitation"
