from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, schedule


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = _("Jobs and audit")

    def ready(self) -> None:
        schedule["core.tasks.sweep_jobs"] = settings.JOB_LEASE_SECONDS / 2
        schedule["core.tasks.discard_old_rows"] = 3600
        schedule["core.tasks.send_digests"] = 300
        navigation.extend(
            NavItem(label, url_name, "", Section.SET_UP, order, (role,), "company_settings")
            for label, url_name, order, role in [
                (_("Audit log"), "audit_log", 75, Role.HR),
                (_("Jobs"), "jobs", 80, Role.HR),
                (_("Administration"), "admin:index", 99, Role.ADMIN),
            ]
        )
