from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation

EVERYONE = (Role.EMPLOYEE,)
HR = (Role.HR,)

NAVIGATION = [
    NavItem(_("Catalogue"), "catalogue", "library", Section.LEARN, 50, EVERYONE),
    NavItem(_("Roles"), "profiles", "briefcase", Section.LEARN, 60, EVERYONE),
    NavItem(_("Frameworks"), "frameworks", "library-big", Section.LEARN, 70, EVERYONE),
    NavItem(_("Offers"), "offers", "store", Section.PROVIDE, 10, (Role.PROVIDER,)),
    NavItem(_("People"), "people", "users", Section.COMPANY, 10, (Role.HR, Role.MANAGER)),
    NavItem(_("Import and export"), "imports", "arrow-down-up", Section.SET_UP, 10, HR),
    NavItem(_("Providers"), "providers", "store", Section.SET_UP, 20, HR),
    NavItem(_("Courses"), "courses", "list-ordered", Section.SET_UP, 30, HR),
    NavItem(_("Competences"), "competences", "network", Section.SET_UP, 40, HR),
    NavItem(_("Company settings"), "company_settings", "settings", Section.SET_UP, 70, HR),
]


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = _("People and learning")

    def ready(self) -> None:
        from lms import ecf, imports
        from lms.assessments import startup as assessments
        from lms.completions import startup as completions
        from lms.offers import importing
        from lms.privacy import startup as privacy

        post_migrate.connect(ecf.install, sender=self)
        navigation.extend(NAVIGATION)
        assessments.register()
        completions.register()
        imports.KINDS[importing.KIND.name] = importing.KIND
        privacy.register()
