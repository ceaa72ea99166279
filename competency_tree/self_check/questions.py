"""Which question comes next, and what the answers say about every competence."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from competency_tree.forests import descend

ALL, SOME, NONE = "all", "some", "none"

# By a topic's key. A topic with parts gets one of the three words, and any other its level, as text.
Answers = Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Topic:
    key: int
    parent: int | None = None
    levels: tuple[int, ...] = (1,)
    confirmed: bool = False  # someone else has assessed it, and that outranks any answer


@dataclass(frozen=True)
class Outcome:
    answered: list[int]  # the questions so far, in the order asked
    waiting: list[int]  # the next one first
    ratings: dict[int, int]  # the level of each leaf that the answers settle


class Questionnaire:
    """A mastered topic closes its subtree, and so does one that is wholly new. Any other opens its parts."""

    def __init__(self, topics: Iterable[Topic]) -> None:
        """Siblings are asked in the order given."""
        self.topics = {topic.key: topic for topic in topics}
        self.parts: dict[int | None, list[int]] = defaultdict(list)
        for topic in self.topics.values():
            self.parts[topic.parent if topic.parent in self.topics else None].append(topic.key)
        # How many leaves each topic would settle.
        self.weight: dict[int, int] = {}
        for key, _ in reversed(list(descend(self.parts, self.parts[None]))):
            own = int(not self.topics[key].confirmed)
            self.weight[key] = sum(self.weight[part] for part in self.parts[key]) if self.parts[key] else own
        self.size = sum(self.weight[key] for key in self.parts[None])

    def leaves(self, key: int) -> list[int]:
        return [member for member, _ in descend(self.parts, [key]) if not self.parts[member]]

    def choices(self, key: int) -> list[str]:
        if self.parts[key]:
            return [ALL, SOME, NONE]
        return [str(level) for level in (*reversed(self.topics[key].levels), 0)]

    def outcome(self, answers: Answers) -> Outcome:
        """Answers that no longer fit, because the tree or an answer above them changed, are passed over."""
        found = Outcome([], [], {})
        ahead = self._worth_asking(None)[::-1]
        while ahead:
            key = ahead.pop()
            if len(parts := self._worth_asking(key)) == 1:  # asking about both would be asking twice
                ahead += parts
            elif (answer := answers.get(key)) not in self.choices(key):
                found.waiting.append(key)
            else:
                found.answered.append(key)
                if answer == SOME:
                    ahead += reversed(parts)
                else:
                    leaves = (leaf for leaf in self.leaves(key) if self.weight[leaf])
                    found.ratings.update({leaf: self._level(leaf, answer) for leaf in leaves})
        return found

    def _level(self, leaf: int, answer: str) -> int:
        return self.topics[leaf].levels[-1] if answer == ALL else 0 if answer == NONE else int(answer)

    def _worth_asking(self, key: int | None) -> list[int]:
        return [part for part in self.parts[key] if self.weight[part]]
