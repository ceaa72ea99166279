"""Whether a mark that began as a proposal counts for a profile. Needs no numpy."""

from collections.abc import Collection, Iterable

from recommender.marking.vocabulary import Kind, Technology, implied_by, shipped, technology_of

PROGRAMMING = "B.1"
OFTEN_IN_CODE = ("A.6", "B.3")  # design and testing
# What a role programs in when it has no main language.
SCRIPTING = frozenset({"SQL", "PowerShell", "Bash", "Linux", "R", "HTML", "CSS", "VBA"})
CODE_LEVEL = "Software development"


class Stack:
    """The technologies of a profile: its tags, the topics of its competences, and all that these imply."""

    def __init__(self, profile_tags: Iterable[str], profile_codes: Collection[str] = ()) -> None:
        self._own = _with_implied(set(map(technology_of, profile_tags)))
        scripting = {each for each in self._own if each.name in SCRIPTING}
        self._languages = {each for each in self._own if each.kind == Kind.LANGUAGE} or scripting
        self._has_field = any(each.kind == Kind.FIELD for each in self._own)
        # Writing SQL or shell scripts does not make a role a software developer's.
        codes = set(profile_codes) - ({PROGRAMMING} if scripting else set())
        topics = (each for each in shipped().technologies.values() if each.kind == Kind.TOPIC)
        self._own |= _with_implied({topic for topic in topics if topic.competences[0] in codes})

    def counts(self, object_tags: Iterable[str], code: str = "") -> bool:
        """`object_tags` are those taught and used. `code` is the mark's competence, or empty for a tag."""
        technologies = {technology_of(tag) for tag in object_tags}
        if any(self._is_foreign(each, code) for each in technologies):
            return False
        # Code is in some language, named or not, and that must be one of the profile's.
        in_code = code == PROGRAMMING or (code in OFTEN_IN_CODE and technology_of(CODE_LEVEL) in technologies)
        return not (in_code and self._languages and self._languages.isdisjoint(_with_implied(technologies)))

    def _is_foreign(self, technology: Technology, code: str) -> bool:
        if technology in self._own:
            return False
        if technology.kind == Kind.COMPANION:
            return any(self._is_foreign(each, code) for each in implied_by(technology))
        # Design means software design, unless the role has a field of its own, such as networks.
        return technology.kind != Kind.TOPIC or self._has_field or code not in technology.competences


def _with_implied(technologies: set[Technology]) -> set[Technology]:
    return technologies.union(*map(implied_by, technologies))
