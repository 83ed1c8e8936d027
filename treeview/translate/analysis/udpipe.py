"""UDPipe models: the bundled ones only tokenize, and a user's own also tags and parses."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ufal.udpipe import Model, ProcessingError, Sentence

from treeview.errors import TreeviewError


class Token(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]  # several for a multiword token: abych is aby, bych


class Word(NamedTuple):
    lemma: str
    upos: str
    tag: str
    feats: str
    head: int  # from 1; 0 is the root
    deprel: str


class Udpipe:
    def __init__(self, path: Path) -> None:
        self._path, self._model = path, Model.load(str(path))
        if self._model is None:
            raise TreeviewError(f"{path}: {'this is not a UDPipe 1 model' if path.is_file() else 'no such file'}")
        self.words = lru_cache(maxsize=64)(self._words)  # tagging and parsing are separate blocks

    def sentences(self, text: str) -> list[list[Token]]:
        reader = self._model.newTokenizer("ranges")
        if reader is None:
            raise TreeviewError(f"{self._path}: the model has no tokenizer")
        reader.setText(text.replace("\0", " "))  # UDPipe would stop there
        sentences, sentence = [], Sentence()
        while reader.nextSentence(sentence):
            words, fused = list(sentence.words)[1:], {token.idFirst: token for token in sentence.multiwordTokens}
            tokens, at = [], 0
            while at < len(words):
                token = fused.get(at + 1, words[at])
                end = token.idLast if at + 1 in fused else at + 1
                forms = tuple(word.form for word in words[at:end])
                tokens.append(Token(token.getTokenRangeStart(), token.getTokenRangeEnd(), forms))
                at = end
            sentences.append(tokens)
        return sentences

    def _words(self, forms: tuple[str, ...]) -> list[Word]:
        sentence, error = Sentence(), ProcessingError()
        for form in forms:
            sentence.addWord(form)
        if not (self._model.tag(sentence, Model.DEFAULT, error) and self._model.parse(sentence, Model.DEFAULT, error)):
            raise TreeviewError(f"{self._path}: {error.message}")
        return [Word(w.lemma, w.upostag, w.xpostag, w.feats, w.head, w.deprel) for w in list(sentence.words)[1:]]
