"""How styles and criteria are put to people."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "activist": _("Activist"),
    "reflector": _("Reflector"),
    "theorist": _("Theorist"),
    "pragmatist": _("Pragmatist"),
    "style": _("Style"),
    "quality": _("Quality"),
    "time": _("Time"),
    "price": _("Price"),
}

MEANINGS = {
    "activist": _("Learning by having a go"),
    "reflector": _("Learning by watching and thinking it over"),
    "theorist": _("Learning from principles and models"),
    "pragmatist": _("Learning what can be used at work"),
    "style": _("Suits the way the learner likes to learn"),
    "quality": _("Rated well by colleagues and the provider"),
    "time": _("Takes less time"),
    "price": _("Costs less"),
}
