"""Find write-ups that share many sentences with the model answer, or with a classmate's."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

MODEL = "the model answer"
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n *\n|\n(?= *[-*])")
# Numbers are left out, since a copier puts in their own. A Chinese character counts for less.
WORD, CHARACTER_WORTH = re.compile(r"[一-鿿]|[^\W\d_一-鿿]+"), 0.6
ALIKE = 70  # percent of two sentences' words, in order
SHORTEST = 6  # words in a sentence
# Shared words: this many if they are half of the answer, or else that many.
FEWEST, PLENTY = 30, 70
MOST_SOURCES, MOST_SENTENCES = 3, 100


class Sentence(NamedTuple):
    """A sentence, with its words prepared for comparison and its length in words."""

    text: str
    words: list[str]
    length: float


class Copy(NamedTuple):
    """The sentences that an answer shares with one source: the model answer, or a classmate."""

    source: str
    passages: list[tuple[str, str]]  # the student's, and the source's


def find_copies(
    answers: Mapping[str, tuple[str, str]], models: list[str], question: Iterable[str]
) -> dict[str, list[Copy]]:
    """Return the likely sources of each answer that seems copied, by the file's name.

    `answers` maps a file's name to its author and text. Sentences of the `question` do not count.
    """
    asked = [sentence.words for line in question for sentence in _sentences(line)]
    texts = {name: _sentences(text) for name, (_author, text) in answers.items()}
    sources = [(MODEL, _sentences(text)) for text in models]
    sources += [(answers[name][0], sentences) for name, sentences in texts.items()]
    sources = [source for source in sources if source[1]]
    everything = [sentence for _who, sentences in sources for sentence in sentences]
    if not everything:
        return {}
    starts = np.cumsum([0, *(len(sentences) for _who, sentences in sources)])
    candidates = [sentence.words for sentence in everything]

    def copies(author: str, sentences: list[Sentence]) -> Iterator[Copy]:
        quotes = _likeness(sentences, asked)
        own = [each for each, row in zip(sentences, quotes, strict=True) if not row.any()]
        lengths, likeness = np.array([each.length for each in own]), _likeness(own, candidates)
        shared = lengths @ (np.maximum.reduceat(likeness, starts[:-1], axis=1) > 0)
        enough = max(FEWEST, min(lengths.sum() / 2, PLENTY))
        found = [at for at in np.argsort(-shared, kind="stable") if shared[at] >= enough]
        found = [at for at in found if sources[at][0] != author]
        # Those who both copied the model did not thereby copy each other.
        from_the_model = [at for at in found if sources[at][0] == MODEL][:1]
        beyond = shared[from_the_model].sum() + FEWEST * len(from_the_model)
        for at in [*from_the_model, *(at for at in found if shared[at] >= beyond)][:MOST_SOURCES]:
            (who, theirs), rows = sources[at], likeness[:, starts[at] : starts[at + 1]]
            pairs = zip(own, rows, strict=True)
            yield Copy(who, [(s.text, theirs[row.argmax()].text) for s, row in pairs if row.any()])

    found = {name: list(copies(answers[name][0], each)) for name, each in texts.items() if each}
    return {name: each for name, each in found.items() if each}


def _likeness(sentences: list[Sentence], others: list[list[str]]) -> np.ndarray:
    """Return a matrix of each sentence's similarity to each of `others`, with 0 if not alike."""
    words = [sentence.words for sentence in sentences]
    return process.cdist(words, others, scorer=fuzz.ratio, score_cutoff=ALIKE, dtype=np.uint8)


def _sentences(text: str) -> list[Sentence]:
    """Split a text into sentences, leaving out those that are too short to compare."""
    found = []
    for part in SENTENCE_END.split(text):
        words = WORD.findall(unicodedata.normalize("NFKC", part).casefold())
        length = sum(CHARACTER_WORTH if word >= "一" else 1 for word in words)
        if length >= SHORTEST:
            found.append(Sentence(part.strip(), words, length))
    return found[:MOST_SENTENCES]
