from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP

from nextrung.accounts.links import reset_path
from tests import factories
from tests.access import ADMIN, EVERYONE, PUBLIC, Rule

NOBODY = frozenset()


def all_with_two_step(users):
    for person in vars(users).values():
        TOTP.activate(person, "A" * 32)
        RecoveryCodes.activate(person)
    return []


def all_with_passwords(users):
    for person in vars(users).values():
        person.set_password("a long test password")
        person.save()
    return []


RULES = {
    "account": Rule(EVERYONE),
    # Not there until a provider is set.
    "sign_on": Rule(NOBODY),
    "sign_on_callback": Rule(NOBODY),
    "forgotten_password": Rule(PUBLIC),
    "reset_password": Rule(PUBLIC, lambda users: reset_path(factories.person()).split("/")[-3:-1]),
    "mfa_authenticate": Rule(PUBLIC),
    "mfa_index": Rule(EVERYONE),
    "mfa_activate_totp": Rule(EVERYONE, all_with_passwords),
    "mfa_deactivate_totp": Rule(EVERYONE, all_with_two_step),
    "mfa_view_recovery_codes": Rule(EVERYONE, all_with_two_step),
    "mfa_generate_recovery_codes": Rule(EVERYONE, all_with_two_step),
    "account_reauthenticate": Rule(EVERYONE, all_with_passwords),
    "mfa_reauthenticate": Rule(EVERYONE, all_with_two_step),
    "reset_two_step": Rule(ADMIN, lambda users: [users.employee.pk], "post"),
    "unlink_sign_on": Rule(ADMIN, lambda users: [users.employee.pk], "post"),
}
