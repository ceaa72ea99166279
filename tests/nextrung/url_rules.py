from lms.actions.invitations import invite
from tests import factories
from tests.access import EVERYONE, PUBLIC, Rule

NOBODY = frozenset()


def invitation(users):
    return invite(factories.person(), by=users.hr).strip("/").split("/")[-2:]


RULES = {
    "account_login": Rule(PUBLIC),
    "account_logout": Rule(PUBLIC),
    "account_inactive": Rule(PUBLIC),
    "account_change_password": Rule(EVERYONE),
    "first_start": Rule(NOBODY, lambda users: ["guessed"]),
    "accept_invitation": Rule(PUBLIC, invitation),
    "demo_sign_in": Rule(NOBODY, lambda users: [users.hr.ident], "post"),
}
