from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = _("People and learning")

    def ready(self) -> None:
        from lms import ecf

        post_migrate.connect(ecf.install, sender=self)
