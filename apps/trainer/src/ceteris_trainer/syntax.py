"""Measures of syntax, from spaCy's dependency parse."""

import re
from collections.abc import Iterable, Iterator
from statistics import fmean

import spacy
from spacy.tokens import Doc, Token

PIPELINE = "en_core_web_sm"
SUBORDINATE = frozenset({"advcl", "ccomp", "acl", "relcl", "csubj", "csubjpass"})
CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
SEAT_OR_STATEMENT = re.compile(r"[ps]\d+", re.IGNORECASE)


def mean(values: list[int]) -> float | None:
    return fmean(values) if values else None


def depth(token: Token) -> int:
    return sum(1 for _ in token.ancestors)


def measure_parse(doc: Doc) -> dict[str, float | None]:
    """`clauses` is a count. Punctuation is no token here: it adds neither distance, depth nor length."""
    tokens = [token for token in doc if not token.is_punct]
    place = {token.i: index for index, token in enumerate(tokens)}
    attached = [token for token in tokens if token.head.i != token.i and token.head.i in place]
    sentences = [[token for token in sentence if token.i in place] for sentence in doc.sents]
    lemmas = [
        token.lemma_.lower()
        for token in tokens
        if token.pos_ in CONTENT and not SEAT_OR_STATEMENT.fullmatch(token.text)
    ]
    return {
        "clauses": sum(token.dep_ in SUBORDINATE for token in tokens),
        "repetition": 1 - len(set(lemmas)) / len(lemmas) if lemmas else None,
        "dependencyDistance": mean([abs(place[token.i] - place[token.head.i]) for token in attached]),
        "treeDepth": mean([max(map(depth, sentence)) for sentence in sentences if sentence]),
        "nounPhraseLength": mean([sum(token.i in place for token in chunk) for chunk in doc.noun_chunks]),
    }


def measure(texts: Iterable[str]) -> Iterator[dict[str, float | None]]:
    # spaCy makes tokens of line breaks and doubled spaces, which would change the parse.
    spaced = (" ".join(text.split()) for text in texts)
    return map(measure_parse, spacy.load(PIPELINE, exclude=["ner"]).pipe(spaced, batch_size=16))


def describe() -> str:
    return f"spaCy {spacy.__version__} with {PIPELINE} {spacy.load(PIPELINE).meta['version']}"
