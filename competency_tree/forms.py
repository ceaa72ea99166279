import re
from pathlib import PurePath
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competency_tree import drafts, generation
from competency_tree.lists import MAX_BYTES, read_file, read_text
from competency_tree.methods import BLOOM_LEVELS
from competency_tree.models import Draft
from core.access import Actor
from core.errors import Refused
from core.models import Job

VERB_LINE = re.compile(r"(?P<verbs>[^\d:=]+?)[\s:=,;]+(?P<level>\w+)")
LEVEL_NAMES = {name.lower(): level for level, name in BLOOM_LEVELS.items()} | {
    str(level): level for level in BLOOM_LEVELS
}
OTHER_FIELDS_BYTES = 50_000


class VerbsField(forms.CharField):
    """Lines such as “titrate, pipette: 3”, as a mapping from verb to Bloom level."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return "\n".join(f"{verb}: {level}" for verb, level in value.items())
        return value

    def clean(self, value: Any) -> Any:
        verbs: dict[str, int] = {}
        for line in filter(str.strip, super().clean(value).lower().splitlines()):
            match = VERB_LINE.fullmatch(" ".join(line.split()))
            if not match or match["level"] not in LEVEL_NAMES:
                raise forms.ValidationError(
                    gettext("“%(line)s” is not a verb with a level from 1 to 6, such as “titrate: 3”.")
                    % {"line": line.strip()}
                )
            verbs |= dict.fromkeys(re.findall(r"[^\s,;]+", match["verbs"]), LEVEL_NAMES[match["level"]])
        return verbs


class OptionsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=300)
    bloom_verbs = VerbsField(
        label=_("Verbs of your discipline"),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
        help_text=_(
            "One a line with its Bloom level, such as “titrate: 3”. 1 is knowledge, 2 comprehension, "
            "3 application, 4 analysis, 5 synthesis and 6 evaluation."
        ),
    )
    method = forms.ChoiceField(label=_("Method"), choices=Draft.Method.choices, initial=Draft.Method.BEST)


class ListForm(OptionsForm):
    """Leaves the list that it read in `statements`."""

    name = forms.CharField(
        label=_("Name"), max_length=300, required=False, help_text=_("Optional. You can change it later.")
    )
    text = forms.CharField(
        label=_("Paste your list"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 10,
                "placeholder": _("For example:\nKeep food safe\nCheck fridge temperatures\nLabel leftovers"),
                "data-max-bytes": (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or MAX_BYTES) - OTHER_FIELDS_BYTES,
                "data-too-long": _("This is too long to paste. Save it as a text file and choose that."),
            }
        ),
        help_text=_("One statement a line. Numbering or indentation that gives the structure is followed."),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".txt,.md,.csv,.tsv,.xlsx,.docx"}),
        help_text=_("TXT, CSV, XLSX or DOCX, with up to 5,000 statements."),
    )

    def clean(self) -> None:
        if self.has_error("text") or self.has_error("file"):
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        try:
            if file and text.strip():
                raise Refused(gettext("There is both a pasted list and a file. Give one of them."))
            self.statements = read_file(file.name, file.read(MAX_BYTES + 1)) if file else read_text(text)
        except Refused as refusal:
            self.add_error("file" if file else "text", str(refusal))
        else:
            fallback = PurePath(file.name).stem if file else Truncator(self.statements.texts[0]).chars(60)
            self.cleaned_data["name"] = self.cleaned_data.get("name") or fallback

    def start(self, *, by: Actor) -> tuple[Draft, Job]:
        """Store the list as a draft, and have its tree worked out."""
        options = {name: self.cleaned_data[name] for name in OptionsForm.base_fields}
        draft = drafts.create(nodes=drafts.nodes_from(self.statements), by=by, **options)
        return draft, generation.start(draft.pk, by=by, only_describe=self.statements.parents is not None)
