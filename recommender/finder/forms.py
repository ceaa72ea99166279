from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.widgets import MultiPicker, ids_among
from lms.forms.fields import MAX_CHOSEN, RungsField
from lms.models import Tag
from recommender.finder.needs import Need
from recommender.finder.scarcity import SoleHolder, sole_holders
from recommender.matrix.forms import PeopleForm, role_field


class KnownTagsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        # Django would hand a number of any size to the database.
        if value and (len(value) > MAX_CHOSEN or len(ids_among(value)) < len(value)):
            raise forms.ValidationError(_("One of these tags no longer exists. Choose again."))
        return super().clean(value)


class FinderForm(PeopleForm):
    profile = role_field(_("Role"))
    rungs = RungsField(label=_("Must have these levels"))
    tags = KnownTagsField(
        Tag.objects.all(), label=_("Must have these tags"), required=False, widget=MultiPicker("lookup_tags")
    )
    sort = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("Best fit now")), ("hours", _("Fewest hours"))]
    )

    def need(self) -> Need:
        given = self.cleaned_data
        return Need(
            given["profile"].pk if given["profile"] else None,
            tuple(sorted((competence.pk, level) for competence, level in given["rungs"])),
            tuple(sorted(tag.pk for tag in given["tags"])),
        )


class SoleHolderForm(PeopleForm):
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[("", _("Only holder")), ("top", _("Top level too"))],
    )
    sort = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[("", _("Most asked for")), ("skill", _("By skill")), ("person", _("By person"))],
    )

    def sole_holders(self) -> list[SoleHolder]:
        given = self.cleaned_data
        # The search narrows the answer. Narrowing the people would make each a sole holder of all they hold.
        words = given["q"].casefold().split()
        found = [
            each
            for each in sole_holders(self.people(), top_levels=bool(given["show"]))
            if all(
                word in f"{each.skill.name} {each.skill.code} {each.person.name}".casefold() for word in words
            )
        ]
        if given["sort"]:
            found.sort(key=lambda each: getattr(each, given["sort"]).name.casefold())
        return found
