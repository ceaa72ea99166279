from django.db import models


class ImportPreset(models.Model):
    """The corrections that were last applied to files of one layout."""

    layout = models.CharField(max_length=64, unique=True)
    options = models.JSONField()

    def __str__(self) -> str:
        return self.layout
