"""Which ways of learning a listing speaks to, judged by its own words."""

from recommender.marking import words
from recommender.marking.inputs import MAX_DESCRIPTION, MAX_TITLE, Listing
from recommender.marking.results import Style

CUES = [
    frozenset(map(words.stem, cues.split()))
    for cues in (
        "hands exercise lab workshop bootcamp challenge interactive kata hackathon experiment build",
        "case study observe watch review reflect reflection discussion compare demonstration tour",
        "theory theoretical principle concept model mathematics formal internals science research",
        "practical real apply applied technique tip recipe playbook template checklist job everyday",
    )
]


def style_of(listing: Listing) -> Style | None:
    """3 for each style, moved by how far its cues stand out from the others'. None without two cues."""
    title = set(map(words.stem, words.split(listing.title[:MAX_TITLE])))
    body = set(map(words.stem, words.split(listing.description[:MAX_DESCRIPTION])))
    counts = [2 * len(cues & title) + len(cues & body) for cues in CUES]
    if sum(counts) < 2:
        return None
    mean = sum(counts) / len(counts)
    return Style(*(min(max(round(3 + count - mean), 1), 5) for count in counts))
