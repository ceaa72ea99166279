"""The technologies that an object is set in, and those of them that are its subject."""

from collections import Counter
from itertools import pairwise

from recommender.marking import words
from recommender.marking.reading import FOUNDATIONS, Reading
from recommender.marking.stack import PROGRAMMING
from recommender.marking.vocabulary import Kind, Mention, Technology, implied_by, technology_of

SPECIFIC = (Kind.LANGUAGE, Kind.PRODUCT)
MOBILE_PLATFORMS = ("Android", "iOS")
TAUGHT_WITH = {"Spring Boot": "Spring Framework", "T-SQL": "SQL", "PL/SQL": "SQL", "Scrum": "Agile"}
AUDIENCES = frozenset(
    map(words.stem, words.lower("developers programmers administrators admins users engineers"))
)


def used(reading: Reading, technical: bool) -> set[Technology]:
    """The title's technologies, and the description's where they are more than a passing mention."""
    in_title = {mention.technology for mention in reading.in_title if technical or not mention.doubtful}
    if not technical or reading.is_exam_slice:
        return in_title
    mentions = Counter(mention.technology for mention in reading.in_body)
    repeated = {each for each, count in mentions.items() if count > 1}
    if any(not each.is_setting for each in taught(reading, technical)):
        # A first course tells where its subject is used. What matters is the language of its examples.
        if teaches_first_language(reading):
            return in_title
        return in_title | {each for each in repeated if each.kind == Kind.LANGUAGE}
    if any(each.kind in SPECIFIC for each in in_title.union(*map(implied_by, in_title))):
        return in_title | {each for each in repeated if not each.is_setting}
    return in_title | repeated | {each for each in mentions if not each.is_setting}


def taught(reading: Reading, technical: bool) -> set[Technology]:
    """What a newcomer would learn: the title names it, and little else."""
    if reading.stated_depth == 3 or reading.is_later_part:
        return set()
    mentions: list[Mention] = []
    for mention in reading.in_title:
        believed = technical or not mention.doubtful
        if believed and mention.start < reading.headline and not _is_aside(reading, mention, mentions):
            mentions.append(mention)
    # "Python Django Basics" is about Django, and "Continuous Integration with Jenkins" about Jenkins.
    implied = {each for mention in mentions for each in implied_by(mention.technology)}
    main = [mention for mention in mentions if mention.technology not in implied] or mentions
    if _are_listed(reading, mentions):
        main = mentions
    elif not _are_listed(reading, main):
        return set()
    if any(mention.partial for mention in main):
        return set()
    found = {mention.technology for mention in main if _is_whole_subject(reading, mention)}
    return found | {technology_of(TAUGHT_WITH[each.name]) for each in found if each.name in TAUGHT_WITH}


def _is_whole_subject(reading: Reading, mention: Mention) -> bool:
    homes = mention.technology.competences
    later = [word.lower() for word in reading.title_words[mention.end :]]
    purpose = later[later.index("for") :] if "for" in later else []  # "SQL for Data Science"
    if all(word.lower() in purpose for word in reading.topic_words(*homes)):
        return True
    # "ITIL Foundation: Phases and Processes" teaches ITIL. "Java Fundamentals: Collections" is too small
    # a part of a language.
    opens_with_basics = mention.start == 0 and bool(later) and FOUNDATIONS.match(later[0])
    return bool(opens_with_basics and homes and homes[0] != PROGRAMMING and not reading.stray_words(homes[0]))


def teaches_first_language(reading: Reading) -> bool:
    return any(map(_is_first_language, taught(reading, technical=True)))


def _is_first_language(technology: Technology) -> bool:
    """One that can be learned without another, unlike a framework."""
    if technology.kind != Kind.LANGUAGE:
        return technology.name in ("SQL", "HTML")
    if technology.name in MOBILE_PLATFORMS:
        return False
    needs = [each for each in implied_by(technology) if each.kind == Kind.LANGUAGE]
    # C# and .NET imply each other.
    return all(each.name in MOBILE_PLATFORMS or technology in implied_by(each) for each in needs)


def _is_aside(reading: Reading, mention: Mention, earlier: list[Mention]) -> bool:
    """As the last technology is in "Kotlin for Java Developers", "Docker on Azure" and "Selenium in C#"."""
    if any(each.technology == mention.technology for each in earlier):
        return False
    before = reading.title_words[mention.start - 1].lower() if mention.start else ""
    after = {words.stem(word) for word in reading.title_words[mention.end : mention.end + 2]}
    if before == "for" and not after.isdisjoint(AUDIENCES):
        return True
    subject_ends = next((each.end for each in earlier if not each.technology.is_setting), mention.start)
    between = [word.lower() for word in reading.title_words[subject_ends : mention.start]]
    is_medium = mention.technology.kind == Kind.LANGUAGE and between and before in ("using", "with", "in")
    return bool(is_medium) or not {"for", "on"}.isdisjoint(between)


def _are_listed(reading: Reading, mentions: list[Mention]) -> bool:
    """One technology, or equals as in "HTML, CSS and JavaScript", but not "Java: JSON"."""
    if len({mention.technology for mention in mentions}) <= 1:
        return True
    gaps = (reading.title_words[one.end : other.start] for one, other in pairwise(mentions))
    between = {gap[-1].lower() for gap in gaps if gap}
    return between == {"and"} or (not between and ("&" in reading.title or "," in reading.title))
