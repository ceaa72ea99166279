from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

MINUTE, HOUR, DAY = 60, 3600, 86_400


class ClassesConfig(AppConfig):
    name = "classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from classes import history, leavers
        from classes.forming import startup as forming
        from classes.suggestions import startup as suggestions
        from core.access import Role
        from core.registry import NavItem, Section, navigation, schedule
        from lms.imports import KINDS

        navigation.append(NavItem(_("Classes"), "classes", "school", Section.LEARN, 4, (Role.EMPLOYEE,)))
        KINDS[history.KIND.name] = history.KIND
        schedule["classes.tasks.count_new_ratings"] = 10 * MINUTE
        schedule["classes.tasks.seat_people_waiting"] = 10 * MINUTE
        schedule["classes.tasks.update_attitudes"] = HOUR
        schedule["classes.tasks.recompute_measures"] = DAY
        suggestions.register()
        forming.register()
        leavers.register()
