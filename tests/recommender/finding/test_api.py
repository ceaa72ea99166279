import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core import stamps
from lms.models import ExchangeRate, LearningObject, Provider
from recommender.finding import actions, api
from tests import factories
from tests.recommender.ranking import paper


def ranked(*arguments):
    output = StringIO()
    call_command("rank", *arguments, "--json", stdout=output, stderr=StringIO())
    return [
        (line["id"], round(line["utility"], 2)) for line in map(json.loads, output.getvalue().splitlines())
    ]


def test_the_command_reproduces_table_3_from_current_offers(papers_learner, capsys):
    factories.learning_object("retired", retired=True)
    factories.learning_object("orphan", provider="Gone")
    Provider.objects.filter(name="Gone").update(retired=True)
    assert ranked(papers_learner.email, "--by", "style") == paper.RANKED
    assert len(ranked(papers_learner.ident, "--by", "electre")) == 5
    call_command("rank", papers_learner.ident, "--by", "style")
    assert "1. 3.25  4  Object 4  (activist 1.06 + " in capsys.readouterr().out


def test_the_command_with_no_offers_and_with_nobody(employee):
    assert ranked(employee.ident, "--by", "electre") == []
    with pytest.raises(CommandError, match="Nobody has the id"):
        ranked("ghost")


def test_utilities_keep_the_order_asked_and_do_not_depend_on_it(papers_learner):
    taste = api.taste_of(papers_learner)
    pks = list(LearningObject.objects.order_by("ident").values_list("pk", flat=True))
    assert api.style_fit(taste, [*pks, 10**9]).round(2).tolist() == [*paper.UTILITIES, 3]
    long = factories.learning_object(minutes=600).pk
    assert (
        api.overall_utility(taste, [long])[0]
        == api.overall_utility(taste, [long, *pks])[0]
        == pytest.approx(2.5)
    )


def test_prices_are_what_the_company_pays(employee):
    ExchangeRate.objects.create(currency="USD", rate="0.5", into="EUR")
    for ident, currency, provider in [("a", "USD", "A"), ("b", "GBP", "A"), ("c", "GBP", "Flat")]:
        factories.learning_object(ident, price=10, currency=currency, provider=provider)
    Provider.objects.filter(name="Flat").update(subscribed=True)
    assert [each.price for each in api.rank_objects(api.taste_of(employee))] == [0, None, 5]


def test_tastes_take_one_query_and_own_weights_beat_the_companys(employee, hr, django_assert_num_queries):
    actions.set_company_weights({"style": 0, "quality": 1, "time": 1, "price": 0}, by=hr)
    before = stamps.read()[api.RANKING]
    actions.set_company_weights({"style": 0, "quality": 1, "time": 3, "price": 0}, by=hr)
    assert stamps.read()[api.RANKING] != before
    actions.set_own_weights(employee, {"style": 0, "quality": 0, "time": 0, "price": 7}, by=employee)
    with django_assert_num_queries(1):
        tastes = api.tastes([employee, hr])
    assert [tastes[each.pk].criteria for each in (employee, hr)] == [(0, 0, 0, 1), (0, 0.25, 0.75, 0)]
