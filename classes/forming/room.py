from collections.abc import Sequence

from django.db.models import Count

from classes.models import Class, Membership

# An invitation holds no seat, but a proposal must not promise the same one twice.
SPOKEN_FOR = (Membership.State.MEMBER, Membership.State.INVITED)


def spare_seats(classes: Sequence[Class]) -> dict[int, int]:
    """By class, in the order given: the seats that nobody has or is invited to."""
    rows = Membership.objects.filter(klass__in=classes, state__in=SPOKEN_FOR)
    taken = dict(rows.values_list("klass").annotate(Count("pk")))
    return {klass.pk: max(0, klass.seats - taken.get(klass.pk, 0)) for klass in classes}
