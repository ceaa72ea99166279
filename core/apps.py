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
        navigation.append(NavItem(_("Audit log"), "audit_log", "scroll-text", Section.SET_UP, 75, (Role.HR,)))
        navigation.append(NavItem(_("Jobs"), "jobs", "activity", Section.SET_UP, 80, (Role.HR,)))
        navigation.append(
            NavItem(_("Administration"), "admin:index", "wrench", Section.SET_UP, 99, (Role.ADMIN,))
        )
