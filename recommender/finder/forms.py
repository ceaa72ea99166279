from django import forms
from django.utils.translation import gettext_lazy as _

from core.widgets import MultiPicker
from lms.forms.fields import RungsField
from lms.models import Tag
from recommender.finder.needs import Need
from recommender.matrix.forms import PeopleForm, role_field


class FinderForm(PeopleForm):
    profile = role_field(_("Role"))
    rungs = RungsField(label=_("Must have these levels"))
    tags = forms.ModelMultipleChoiceField(
        Tag.objects.all(), label=_("Must have these tags"), required=False, widget=MultiPicker("lookup_tags")
    )
    sort = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("Best fit now")), ("hours", _("Fewest hours away"))]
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
        choices=[("", _("Nobody else has it")), ("top", _("Nobody else as high"))],
    )
    sort = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[("", _("Most asked for")), ("skill", _("By skill")), ("person", _("By person"))],
    )
