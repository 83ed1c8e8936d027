"""The tagger, lemmatizer and parser for English and Czech, run by onnxruntime."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from treeview.translate.analysis.codec import MAX_SUBWORDS, Array, Codec
from treeview.translate.analysis.spanning_tree import spanning_tree
from treeview.translate.analysis.udpipe import Word

OUTPUTS = ("morph", "rules", "rule_scores", "intended", "wrong", "arcs", "deprels", "aligning", "words")
MAX_WORDS = 120  # it was trained on up to 100
LEAST_INTENDED, MOST_INTENDED = 0.003, 6


class Analysis(NamedTuple):
    words: list[Word]
    vectors: Array  # a unit vector for each word, comparable between the languages
    states: Array  # the last layer, from which the tags are read
    intentions: Array  # for each word, the probability of each of `Analyser.tags` being the one meant
    wrong: Array  # how likely a Czech word is to be wrongly inflected
    attached: Array  # how likely its head is to be right


class Analyser:
    def __init__(self, folder: Path) -> None:
        self._codec = Codec(folder)
        self.tags: list[str] = self._codec.labels["tag"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches use a process a core
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / "network.onnx", options, ["CPUExecutionProvider"])
        # Tagging, parsing and alignment are separate blocks that share one pass.
        self.analyse = lru_cache(maxsize=64)(self._analyse)

    def likeliest_tags(self, chances: Array) -> list[tuple[str, float]]:
        """From a row of `intentions`, with their probabilities."""
        likely = np.flatnonzero(chances >= min(LEAST_INTENDED, chances.max()))
        ranked = sorted(likely, key=lambda tag: -chances[tag])[:MOST_INTENDED]
        return [(self.tags[tag], float(chances[tag])) for tag in ranked]

    def _analyse(self, forms: tuple[str, ...], source: tuple[str, ...]) -> Analysis:
        """Analyse one sentence, given the English words that it translates or none.

        An overlong sentence is analysed in parts, and the later parts hang on the first.
        """
        words: list[Word] = []
        arrays = []
        for part in self._parts(forms):
            analysis, offset = self._run(part, source), len(words)
            top = next((position for position, word in enumerate(words, 1) if not word.head), 0)
            for word in analysis.words:
                if word.head:
                    words.append(word._replace(head=word.head + offset))
                else:
                    words.append(word._replace(head=top, deprel="parataxis" if top else "root"))
            arrays.append(analysis[1:])
        return Analysis(words, *map(np.concatenate, zip(*arrays, strict=True)))

    def _parts(self, forms: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        while forms:
            sizes = np.cumsum([len(self._codec.word(form)[0]) for form in forms[:MAX_WORDS]])
            end = int(np.searchsorted(sizes, MAX_SUBWORDS - 2, side="right"))
            if end < len(forms):
                end = next((at for at in range(end, end // 2, -1) if forms[at - 1] in ",;:."), end)
            yield forms[:end]
            forms = forms[end:]

    def _run(self, forms: tuple[str, ...], source: tuple[str, ...]) -> Analysis:
        # One sentence a call: with dynamic quantization, a batch would let sentences change each other's labels.
        inputs, labels = self._codec.encode(forms, source), self._codec.labels
        results = self._session.run(OUTPUTS, {name: value[None] for name, value in inputs.items()})
        out = {name: value[0] for name, value in zip(OUTPUTS, results, strict=True)}
        morphs, rules, heads = out["morph"].argmax(-1), out["rules"].tolist(), spanning_tree(out["arcs"])
        words = []
        for at, (form, head) in enumerate(zip(forms, heads, strict=True), 1):
            upos, tag, feats = labels["morph"][morphs[at]]
            deprel = labels["deprel"][out["deprels"][at, head]] if head else "root"
            words.append(Word(self._codec.lemma(form, rules[at]), upos, tag, feats, head, deprel))
        vectors = np.add.reduceat(out["aligning"][: inputs["last"][-1] + 1], inputs["first"][1:])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        attached = np.exp(out["arcs"][np.arange(1, len(heads) + 1), heads])
        return Analysis(words, vectors, out["words"][1:], out["intended"][1:], out["wrong"][1:], attached)
