from django.contrib.auth.models import AbstractUser
from django.db import models


class Member(AbstractUser):
    """Somebody with an account. The site's owner is a superuser, who also invites members and makes backups."""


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
