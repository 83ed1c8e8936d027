"""Cut a pretrained encoder with the XLM-R vocabulary down to the subwords that some CoNLL-U files use."""

import argparse
import json
from collections import Counter
from pathlib import Path

from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from training.analyser.examples import read_examples
from training.analyser.network import quantized
from treeview.translate.analysis.codec import END, PAD, START, UNKNOWN


def is_letter(piece: str) -> bool:
    """Latin, Greek, Cyrillic and common symbols stay, so that any name can be spelled."""
    return len(piece) == 1 and (ord(piece) <= 0x500 or 0x1E00 <= ord(piece) < 0x2600)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path, help="a folder with config.json, tokenizer.json and model.safetensors")
    parser.add_argument("size", type=int, help="how many subwords to keep, besides single letters")
    parser.add_argument("out", type=Path)
    parser.add_argument("conllu", type=Path, nargs="+")
    arguments = parser.parse_args()
    encoder, out = arguments.encoder, arguments.out

    words = Counter(form for path in arguments.conllu for example in read_examples(path) for form in example.forms)
    spec = json.loads((encoder / "tokenizer.json").read_text("utf-8")) | {"padding": None, "truncation": None}
    encodings = Tokenizer.from_str(json.dumps(spec)).encode_batch(list(words), add_special_tokens=False)
    used: Counter[int] = Counter()
    for count, encoding in zip(words.values(), encodings, strict=True):
        for piece in encoding.ids:
            used[piece] += count
    vocabulary = spec["model"]["vocab"]
    letters = {i for i, (piece, _) in enumerate(vocabulary) if is_letter(piece)}
    kept = sorted({START, PAD, END, UNKNOWN} | letters | {piece for piece, _ in used.most_common(arguments.size)})

    spec["model"]["vocab"], spec["added_tokens"] = [vocabulary[i] for i in kept], []
    config = json.loads((encoder / "config.json").read_text()) | {"vocab_size": len(kept), "pad_token_id": PAD}
    stored: dict[str, Tensor] = {}
    for name, tensor in load_file(encoder / "model.safetensors").items():
        name = name.removeprefix("roberta.")
        if name.startswith(("embeddings.", "encoder.")) and "position_ids" not in name:
            stored |= quantized(name, tensor[kept] if "word_embeddings" in name else tensor)
    out.mkdir(parents=True, exist_ok=True)
    (out / "tokenizer.json").write_text(json.dumps(spec, ensure_ascii=False), "utf-8")
    (out / "config.json").write_text(json.dumps(config, indent=1))
    save_file(stored, out / "encoder.safetensors")
    print(f"{len(kept)} subwords of {len(used)} in use")


if __name__ == "__main__":
    main()
