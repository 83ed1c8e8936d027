"""Segmentation and tokenization by UDPipe."""

from pathlib import Path
from typing import NamedTuple

from ufal.udpipe import Model, Sentence


class Token(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]  # several for a multiword token: abych is aby, bych


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        self._models = {path.name[:2]: Model.load(str(path)) for path in folder.glob("??-tokenizer.udpipe")}

    def sentences(self, text: str, language: str) -> list[list[Token]]:
        reader = self._models[language].newTokenizer("ranges")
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
