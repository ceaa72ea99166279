from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation

EVERYONE = (Role.EMPLOYEE,)
HR = (Role.HR,)
PROVIDER = (Role.PROVIDER,)
LEARN, SET_UP = Section.LEARN, Section.SET_UP

NAVIGATION = [
    NavItem(_("Catalogue"), "catalogue", "library", LEARN, 50, EVERYONE, tab_label=_("Learning objects")),
    NavItem(_("Courses"), "courses", "", LEARN, 51, EVERYONE, "catalogue"),
    NavItem(_("Providers"), "providers", "", LEARN, 52, HR, "catalogue"),
    NavItem(_("Offers to review"), "review_offers", "", LEARN, 53, HR, "catalogue"),
    NavItem(_("Roles"), "profiles", "briefcase", LEARN, 60, EVERYONE),
    NavItem(_("Competences"), "competences", "", LEARN, 61, EVERYONE, "profiles"),
    NavItem(_("Frameworks"), "frameworks", "", LEARN, 62, EVERYONE, "profiles"),
    NavItem(_("Offers"), "offers", "store", Section.PROVIDE, 10, PROVIDER, tab_label=_("In the catalogue")),
    NavItem(_("Submitted"), "offers_submitted", "", Section.PROVIDE, 11, PROVIDER, "offers"),
    NavItem(_("People"), "people", "users", Section.COMPANY, 10, (Role.HR, Role.MANAGER)),
    NavItem(_("Import and export"), "imports", "arrow-down-up", SET_UP, 10, HR, tab_label=_("Files")),
    NavItem(_("Settings"), "company_settings", "settings", SET_UP, 70, HR, tab_label=_("Company")),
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
