"""Verbs of the six levels of Bloom's taxonomy, in the order that the paper uses."""

from collections.abc import Mapping

BLOOM_LEVELS = {
    1: "Knowledge",
    2: "Comprehension",
    3: "Application",
    4: "Analysis",
    5: "Synthesis",
    6: "Evaluation",
}

_VERBS = {
    1: "cite count define enumerate find identify know label list locate match memorise memorize name "
    "observe quote read recall recite recognise recognize record remember repeat reproduce retrieve "
    "state tell",
    2: "associate clarify classify comprehend convert describe discuss estimate exemplify explain express "
    "extend generalise generalize illustrate indicate infer interpret outline paraphrase predict report "
    "represent restate rewrite summarise summarize translate understand",
    3: "administer apply calculate carry change choose complete compute conduct configure demonstrate draw "
    "employ execute handle implement install maintain manipulate measure modify operate perform practice "
    "practise prepare schedule select show sketch solve use utilise utilize",
    4: "analyse analyze categorise categorize compare contrast correlate debug deduce detect determine "
    "diagnose differentiate discriminate distinguish examine experiment explore inspect investigate "
    "question relate research separate survey test troubleshoot",
    5: "arrange assemble build combine compile compose construct create derive design develop devise "
    "establish formulate generate integrate invent lead manage model organise organize plan produce "
    "propose synthesise synthesize write",
    6: "appraise argue assess audit conclude criticise criticize critique decide defend evaluate grade judge "
    "justify prioritise prioritize rank rate recommend review validate verify weigh",
}
BLOOM_VERBS = {verb: level for level, verbs in _VERBS.items() for verb in verbs.split()}


def bloom_level(verbs: tuple[str, ...], levels: Mapping[str, int] = BLOOM_VERBS) -> int | None:
    """The highest level among the verbs."""
    return max((levels[verb] for verb in verbs if verb in levels), default=None)
