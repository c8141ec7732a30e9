from django.db import models


class Attempt(models.Model):
    """One try that counts against a limit until it expires. In the database, so that all web processes agree."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
