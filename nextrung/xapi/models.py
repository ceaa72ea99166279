from django.db import models

from lms.models import ReportedCompletion


class Statement(models.Model):
    """That a statement came. Its text is not kept."""

    id = models.UUIDField(primary_key=True)
    digest = models.CharField(max_length=64)
    # Who may void it besides HR: "provider 3" or "person 7". Empty if HR sent it.
    origin = models.CharField(max_length=40, blank=True)
    voids = models.UUIDField(null=True, db_index=True)
    report = models.ForeignKey(ReportedCompletion, models.CASCADE, null=True, related_name="statements")

    def __str__(self) -> str:
        return str(self.id)
