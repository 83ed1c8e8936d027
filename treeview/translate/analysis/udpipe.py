"""UDPipe models: the bundled ones only tokenize, and a user's own also tags and parses."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ufal.udpipe import Model, ProcessingError, Sentence

from treeview.errors import TreeviewError
from treeview.resources import words

INITIAL = re.compile(r"[^\W\dI]\.")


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
            own, fused = list(sentence.words)[1:], {token.idFirst: token for token in sentence.multiwordTokens}
            tokens, at = [], 0
            while at < len(own):
                token = fused.get(at + 1, own[at])
                end = token.idLast if at + 1 in fused else at + 1
                forms = tuple(word.form for word in own[at:end])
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


class BundledTokenizer(Udpipe):
    """It was trained on little news, and takes the dot of many a title or initial for the end of a sentence."""

    def __init__(self, path: Path, language: str) -> None:
        super().__init__(path)
        self._titles, self._keeps_dots = words(f"{language}_titles_with_dot"), language == "en"

    def sentences(self, text: str) -> list[list[Token]]:
        found, sentences = super().sentences(text), list[list[Token]]()
        for sentence in found:
            if not (sentences and self._leads_on(text, sentences[-1])):
                sentences.append([])
            own = sentences[-1]
            for token in sentence:
                is_last = sentence is found[-1] and token is sentence[-1]
                is_dot = token.words == (".",) and bool(own) and own[-1].end == token.start and not is_last
                if self._keeps_dots and is_dot and self._is_abbreviation(text[own[-1].start : token.end]):
                    own[-1] = Token(own[-1].start, token.end, (text[own[-1].start : token.end],))
                else:
                    own.append(token)
        return sentences

    def _leads_on(self, text: str, sentence: list[Token]) -> bool:
        start = sentence[-2].start if sentence[-1].words == (".",) and len(sentence) > 1 else sentence[-1].start
        return self._is_title(text[start : sentence[-1].end], text[max(start - 30, 0) : start])

    def _is_title(self, dotted: str, before: str) -> bool:
        """A lone capital is an initial after a name or a title, but ends the sentence in *vitamin C.*"""
        follows_name = not before.strip() or before.split()[-1][0].isupper()
        is_initial = bool(INITIAL.fullmatch(dotted)) and dotted.isupper() and follows_name
        return is_initial or (dotted.endswith(".") and dotted[:-1] in self._titles)

    def _is_abbreviation(self, dotted: str) -> bool:
        return dotted[:-1] in self._titles or dotted in ("a.m.", "p.m.", "e.g.", "i.e.")
