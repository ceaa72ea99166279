from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClassesConfig(AppConfig):
    name = "classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from classes.forming import startup as forming
        from classes.suggestions import startup as suggestions

        suggestions.register()
        forming.register()
