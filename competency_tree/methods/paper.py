"""The method of "Automated Transformation from Competency List to Tree: Way to Competency-Based Adaptive
Knowledge E-Evaluation". Nouns group the statements, and verbs decide which member heads a group."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import fmean

import numpy as np
from nltk.corpus.reader.wordnet import ADJ, NOUN, VERB, Synset, WordNetCorpusReader
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from competency_tree.methods.bloom import bloom_level
from competency_tree.methods.pinning import with_pins
from competency_tree.methods.results import Candidate, Parents, Pins, Placement, Progress, Proposal, Verdict
from competency_tree.methods.wording import STOP_WORDS, Wording, descriptions, is_english, parse
from competency_tree.methods.wordnet import wordnet, wordnet_folder
from core.errors import Refused

COVERAGE_MARGIN = 0.15
MAX_WORDS = 3000  # the method compares words pair by pair in WordNet
Superiority = Callable[[int, int], int]


def propose(texts: Sequence[str], pins: Pins, levels: Mapping[str, int], progress: Progress) -> Proposal:
    if (words := sum(len(text.split()) for text in texts)) > MAX_WORDS:
        raise Refused(
            f"The paper's method is meant for short lists: up to {MAX_WORDS:,} words, and this one has "
            f"{words:,}. Use the default method."
        )
    lexicon = wordnet(wordnet_folder())
    wordings = list(parse(texts, levels))
    progress(0.2)
    contexts = [_context(wording, lexicon) for wording in wordings]
    parents = form_tree(_merges(contexts), _superiority(wordings, levels, lexicon))
    placements = tuple(Placement(parent, None) for parent in with_pins(parents, pins))
    return Proposal(
        (Candidate("The paper's method", placements),),
        descriptions(wordings, levels),
        _verdict(contexts),
        () if is_english(texts) else ("The paper's method reads English only. Use the default method.",),
    )


def _context(wording: Wording, lexicon: WordNetCorpusReader) -> list[str]:
    """The words of the noun phrases, with their synonyms."""
    words = {*wording.nouns, *wording.modifiers}
    synonyms = {
        name.lower() for word in words for sense in lexicon.synsets(word) for name in sense.lemma_names()
    }
    return sorted((words | synonyms) - STOP_WORDS)


def _merges(contexts: list[list[str]]) -> list[list[int]]:
    """The dendrogram, as the two clusters that each step joins. Step k makes cluster len(contexts) + k."""
    if len(contexts) < 2:
        return []
    distances = np.ones((len(contexts), len(contexts)))
    if any(contexts):
        distances = cosine_distances(TfidfVectorizer(analyzer=list).fit_transform(contexts))
    return linkage(squareform(distances, checks=False), "single")[:, :2].astype(int).tolist()


def _superiority(
    wordings: list[Wording], levels: Mapping[str, int], lexicon: WordNetCorpusReader
) -> Superiority:
    """The paper's M(a, b): a point each for a higher Bloom level, a more general verb and more coverage."""
    bloom = [bloom_level(wording.verbs, levels) or 0 for wording in wordings]
    relatives = [_verb_relatives(wording.verbs, lexicon) for wording in wordings]
    senses = [_first_senses(wording, lexicon) for wording in wordings]

    @cache
    def closeness(one: Synset, other: Synset) -> float:
        return (one.pos() == other.pos() and one.wup_similarity(other)) or 0

    def similarity(a: int, b: int) -> float:
        if not senses[a] or not senses[b]:
            return 0
        return fmean(max(closeness(*sorted((one, other))) for other in senses[b]) for one in senses[a])

    @cache
    def superiority(a: int, b: int) -> int:
        # A verb that stands higher over b's verbs than over a's shows that a's are the more general.
        more_general = set(wordings[a].verbs) != set(wordings[b].verbs) and any(
            relatives[b][verb] > relatives[a][verb] for verb in relatives[a].keys() & relatives[b].keys()
        )
        return (bloom[a] > bloom[b]) + more_general + (similarity(a, b) - similarity(b, a) > COVERAGE_MARGIN)

    return superiority


def _verb_relatives(verbs: tuple[str, ...], lexicon: WordNetCorpusReader) -> dict[str, int]:
    """Hypernyms weigh 1, hyponyms -1, the verbs and their synonyms 0."""
    senses = [sense for verb in verbs for sense in lexicon.synsets(verb, VERB)]
    groups = {
        -1: [narrower for sense in senses for narrower in sense.hyponyms()],
        1: [broader for sense in senses for broader in sense.hypernyms()],
        0: senses,
    }
    return {
        name: weight for weight, group in groups.items() for sense in group for name in sense.lemma_names()
    }


def _first_senses(wording: Wording, lexicon: WordNetCorpusReader) -> list[Synset]:
    words = {VERB: wording.verbs, NOUN: wording.nouns, ADJ: wording.modifiers}
    return [sense for part in words for word in words[part] for sense in lexicon.synsets(word, part)[:1]]


def form_tree(merges: list[list[int]], superiority: Superiority) -> Parents:
    """Algorithm 1 of the paper, then its two repairs. A tie goes to the earlier statement."""
    size = len(merges) + 1
    children: list[list[int]] = [[] for _ in range(size)]

    def strongest(group: list[int]) -> tuple[int, int]:
        points = {a: sum(superiority(a, b) for b in group if b != a) for a in sorted(group)}
        return max(points.items(), key=lambda item: item[1])

    def bottom_up() -> list[int]:
        nodes = [heads[-1]]
        for node in nodes:
            nodes += children[node]
        return nodes[::-1]

    heads = list(range(size))
    for left, right in merges:
        pair = [heads[left], heads[right]]
        head, _ = strongest(pair)
        children[head] += [other for other in pair if other != head]
        heads.append(head)

    for node in bottom_up():  # an only child moves up a level
        for child in list(children[node]):
            if len(children[child]) == 1:
                children[node].append(children[child].pop())

    for node in bottom_up():  # a child that outranks enough of its siblings becomes their parent
        if len(group := children[node]) > 2:
            head, points = strongest(group)
            if points > len(group) / 2:
                children[head] += [other for other in group if other != head]
                children[node] = [head]

    parent_of = {child: node for node in range(size) for child in children[node]}
    return tuple(parent_of.get(node) for node in range(size))


def _verdict(contexts: list[list[str]]) -> Verdict:
    words = [set(context) for context in contexts]
    linked = sum(any(one & other for other in words if other is not one) for one in words)
    if linked > len(words) / 2:
        return Verdict("tree", "Most statements share a topic with another, so they can be grouped.")
    return Verdict("flat", "Few statements share a topic with another, so the grouping is arbitrary.")
