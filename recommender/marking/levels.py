"""Which levels an object awards."""

from recommender.marking.inputs import Competence, Rules
from recommender.marking.reading import Reading
from recommender.marking.stack import PROGRAMMING
from recommender.marking.tags import SPECIFIC, taught, teaches_first_language

BASIC, INTERMEDIATE, ADVANCED = 1, 2, 3
WHOLE_COURSE_MINUTES = 210
# Catalogues have few first courses on these: people enter them through a topic, such as design patterns.
NO_FIRST_COURSE = ("A.6", "B.4", "B.5", "C.3")
PROGRAMME_MINUTES = 60 * 60  # months of study lead past the basics, whoever they are meant for


def depth_of(reading: Reading, competence: Competence, guessed: int) -> int:
    """How deep into the competence the object goes, which is not how deep into its own topic."""
    depth = reading.stated_depth or (BASIC if reading.says_basic else guessed)
    if depth > BASIC or competence.framework or min(competence.levels) > 1:
        return depth
    # "Getting Started with Mocking" is no start in testing, nor "Django Basics" in programming.
    if competence.code == PROGRAMMING and any(not each.technology.is_setting for each in reading.in_title):
        return BASIC if teaches_first_language(reading) else INTERMEDIATE
    is_first_course = not reading.topic_words(competence.code) or taught(reading, technical=True)
    return BASIC if is_first_course else INTERMEDIATE


def levels_for(competence: Competence, depth: int, reading: Reading, rules: Rules) -> tuple[int, ...]:
    """Consecutive levels, from where a course of this depth starts to as far as it has time to lead."""
    ladder = sorted(level for level in competence.levels if level <= rules.highest_level)
    if not ladder:
        return ()
    # e-CF's numbers mean the same in every competence. Another framework's are only an order.
    heights = list(range(1, len(ladder) + 1)) if competence.framework else ladder
    needs = [_needed(height, rules) for height in heights]
    minutes = reading.listing.minutes or 0
    reach = _reach(heights, depth, reading)
    reachable = [at for at, height in enumerate(heights) if height <= reach]

    if depth == BASIC or (depth == INTERMEDIATE and _is_general(reading, competence)):
        # It starts at the bottom, so it needs the time of every level that it passes.
        return tuple(ladder[at] for at in reachable if sum(needs[: at + 1]) <= minutes)
    top = max((at for at in reachable if needs[at] <= minutes), default=None)
    # One that is too short for level 2 is still too hard for level 1.
    return () if top is None or heights[top] == 1 < len(heights) else (ladder[top],)


def _reach(heights: list[int], depth: int, reading: Reading) -> int:
    entry = heights[0]
    if depth == ADVANCED:
        return heights[-1]
    is_programme = (reading.listing.minutes or 0) >= PROGRAMME_MINUTES and not (
        reading.says_basic or reading.is_for_certificate
    )
    if depth == BASIC and not is_programme:
        return max(entry, 2)
    return max(entry, min(entry + 1, 3))


def _is_general(reading: Reading, competence: Competence) -> bool:
    """Whether it covers the whole competence. A short course in one technology skips the basics."""
    if competence.framework or competence.code == PROGRAMMING:
        return False
    in_technology = any(each.technology.kind in SPECIFIC for each in reading.in_title)
    long_enough = (reading.listing.minutes or 0) >= WHOLE_COURSE_MINUTES
    if long_enough and competence.code in NO_FIRST_COURSE:
        return True
    return not reading.topic_words(competence.code) and (long_enough or not in_technology)


def _needed(level: int, rules: Rules) -> int:
    return rules.level_minutes.get(level, max(rules.level_minutes.values(), default=0))
