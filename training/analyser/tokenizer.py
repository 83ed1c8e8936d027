"""Train a UDPipe model that only segments and tokenizes, from CoNLL-U files with SpaceAfter marks."""

import argparse
from pathlib import Path

from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("conllu", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=30)
    arguments = parser.parse_args()
    reader, sentences, error = InputFormat.newConlluInputFormat(), Sentences(), ProcessingError()
    for path in arguments.conllu:
        reader.setText(path.read_text("utf-8"))
        while reader.nextSentence(sentence := Sentence()):
            sentences.append(sentence)
    options = f"dimension=24;batch_size=50;learning_rate=0.005;epochs={arguments.epochs}"
    model = Trainer.train("morphodita_parsito", sentences, Sentences(), options, Trainer.NONE, Trainer.NONE, error)
    if error.occurred():
        raise SystemExit(error.message)
    arguments.out.write_bytes(model)


if __name__ == "__main__":
    main()
