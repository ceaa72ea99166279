from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, PersonalData, Section, navigation, panels, personal_data


class AccountsConfig(AppConfig):
    name = "nextrung.accounts"

    def ready(self) -> None:
        from nextrung.accounts import actions, panel

        actions.audit_two_step_changes()
        panels["person"].append(panel.sign_in_panel)
        personal_data["mfa.Authenticator"] = PersonalData(_("Two-step sign-in"), without=("data",))
        personal_data["accounts.SignOnLink"] = PersonalData(_("Single sign-on"))

        # Last in the menu, where base.html heads it with the person's name.
        last, everyone = max(Section), tuple(Role)
        navigation.append(NavItem(_("Account"), "account", "circle-user", last, 900, everyone))
        tabs = [
            (_("Two-step sign-in"), "mfa_index", 920),
            (_("API tokens"), "tokens", 930),
            (_("My data"), "my_data", 990),
        ]
        if settings.PASSWORD_SIGN_IN:
            tabs.append((_("Password"), "account_change_password", 910))
        navigation.extend(
            NavItem(label, url, "", last, order, everyone, "account") for label, url, order in tabs
        )
