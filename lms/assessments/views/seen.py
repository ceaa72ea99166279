from collections.abc import Callable

from django import forms
from django.http import HttpRequest

from core.errors import NotAllowed, Refused
from core.widgets import ids_among
from lms.actions.levels import Overtaken, last_record
from lms.models import Person


class Seen:
    """How far a person's records went when a form of levels was shown. Make it before reading them."""

    def __init__(self, request: HttpRequest, person: Person) -> None:
        self._shown_now = last_record(person)
        self.record = next(iter(ids_among([request.POST.get("seen")])), self._shown_now)

    def saves(self, form: forms.BaseForm, action: Callable[[], object]) -> bool:
        """Run the action. A refusal goes onto the form, which keeps its answers."""
        try:
            action()
        except NotAllowed:
            raise
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, Overtaken):
                self.record = self._shown_now
            return False
        return True
