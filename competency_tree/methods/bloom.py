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
    1: "acknowledge cite collect copy count define enumerate find gather identify know label list listen "
    "locate match memorise memorize mention name note notice observe quote read recall recite recognise "
    "recognize record remember repeat reproduce retrieve spell state tell",
    2: "answer appreciate ask associate brief characterise characterize clarify classify communicate "
    "comprehend consider convert describe discuss estimate exemplify explain express extend generalise "
    "generalize give illustrate indicate infer inform interpret introduce learn outline paraphrase "
    "predict present report represent respond restate rewrite share summarise summarize talk translate "
    "understand",
    3: "adapt add adjust administer adopt apply assist attach attend bake calculate calibrate call carry "
    "change check choose clean complete compute conduct configure connect contact control cook cut "
    "deliver demonstrate deploy dispose divide draw drive edit employ ensure enter execute feed fill "
    "fit fix follow greet handle help implement insert install keep lift load maintain make manipulate "
    "measure modify move multiply obtain operate pack participate perform practice practise prepare "
    "provide put register remove repair replace run schedule select sell send serve set show sketch "
    "solve speak store submit subtract support take transfer treat update use utilise utilize wash wear "
    "weld",
    4: "analyse analyze anticipate categorise categorize compare contrast correlate debug deduce detect "
    "determine diagnose differentiate discriminate distinguish examine experiment explore extract "
    "forecast inspect investigate isolate monitor question reason reflect relate research resolve "
    "search separate simplify sort study survey test trace track troubleshoot",
    5: "advise arrange assemble automate build coach collaborate combine compile compose construct "
    "coordinate create delegate derive design develop devise direct draft establish facilitate "
    "formulate foster generate improve influence initiate innovate integrate invent lead manage mentor "
    "model motivate negotiate optimise optimize organise organize oversee persuade plan produce promote "
    "propose redesign revise supervise synthesise synthesize teach train transform write",
    6: "appraise approve argue assess audit authorise authorize certify conclude confirm criticise "
    "criticize critique debate decide defend evaluate grade judge justify moderate prioritise "
    "prioritize prove rank rate recommend reject review validate verify weigh",
}
BLOOM_VERBS = {verb: level for level, verbs in _VERBS.items() for verb in verbs.split()}


def bloom_level(verbs: tuple[str, ...], levels: Mapping[str, int] = BLOOM_VERBS) -> int | None:
    """The highest level among the verbs."""
    return max((levels[verb] for verb in verbs if verb in levels), default=None)
