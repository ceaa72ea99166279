from tests import factories
from tests.access import HR, ONLY_PROVIDER, Rule


def own_offer(users):
    return {"id": factories.learning_object(provider=users.provider.provider.name).ident}


def account(users):
    return [users.provider.pk]


RULES = {
    "offers": Rule(ONLY_PROVIDER),
    "offers_submitted": Rule(ONLY_PROVIDER),
    "new_offer": Rule(ONLY_PROVIDER),
    "edit_offer": Rule(ONLY_PROVIDER, data=own_offer),
    "withdraw_offer": Rule(ONLY_PROVIDER, method="post", data=own_offer),
    "review_offers": Rule(HR),
    "decide_offers": Rule(HR, method="post"),
    "new_provider_account": Rule(HR, lambda users: [users.provider.provider_id]),
    "invite_provider_account": Rule(HR, account, "post"),
    "retire_provider_account": Rule(HR, account, "post"),
}
