from django.db import models

from lms.models import Progress


class DismissedDecline(models.Model):
    """HR has read this decline and keeps the object. It still stays out of that person's plan."""

    decline = models.OneToOneField(Progress, models.CASCADE, primary_key=True, related_name="dismissal")

    def __str__(self) -> str:
        return str(self.decline)
