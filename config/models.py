from django.db import models


class Release(models.Model):
    """The release that last migrated this database. There is one row, which backups leave out."""

    version = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.version
