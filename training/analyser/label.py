"""Label text, a sentence a line, with a checkpoint, and write a CoNLL-U tree for each line."""

import argparse
from pathlib import Path

import torch
from ufal.udpipe import Model, Pipeline

from training.analyser.examples import Batcher, example
from training.analyser.network import Network, best_device, load
from treeview.io import read_lines
from treeview.translate.analysis.codec import INPUTS
from treeview.translate.analysis.spanning_tree import spanning_tree

BATCH, RULES_TRIED = 128, 12


@torch.inference_mode()
def label(sentences: list[list[list[str]]], network: Network, batcher: Batcher, bank: int) -> None:
    """Fill in the columns from LEMMA to DEPREL."""
    device, codec = best_device(), batcher.codec
    batch = batcher([example(rows, bank) for rows in sentences])
    with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
        out = network(*(batch[name].to(device) for name in (*INPUTS, "bank")))
    words = [[row for row in rows if row[0].isdigit()] for rows in sentences]
    arcs, heads = out["head"].float().log_softmax(-1).cpu().numpy(), torch.zeros_like(batch["head"])
    for at, rows in enumerate(words):
        end = len(rows) + 1
        heads[at, 1:end] = torch.tensor(spanning_tree(arcs[at, :end, :end]))
    deprels = network.best_deprels(network.deprels(out, heads.to(device))).tolist()
    morphs, rules = out["morph"].argmax(-1).tolist(), out["rule"].topk(RULES_TRIED).indices.tolist()
    for at, rows in enumerate(words):
        for word, row in enumerate(rows, 1):
            head, lemma = int(heads[at, word]), codec.lemma(row[1], rules[at][word])
            deprel = codec.labels["deprel"][deprels[at][word]] if head else "root"
            row[2:8] = lemma, *codec.labels["morph"][morphs[at][word]], str(head), deprel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("tokenizer", help="a UDPipe model")
    parser.add_argument("text", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--bank", type=int, default=0, help="the teacher's style to label in")
    arguments = parser.parse_args()
    codec, network = load(arguments.checkpoint)
    model, batcher = Model.load(arguments.tokenizer), Batcher(codec)
    tokenizer = Pipeline(model, "tokenizer=presegmented;normalized_spaces", Pipeline.NONE, Pipeline.NONE, "conllu")
    sentences = [
        [row.split("\t") for row in tokenizer.process(line).split("\n") if row[:1].isdigit()]
        for line in read_lines(arguments.text)
    ]
    by_length = sorted(filter(None, sentences), key=len)
    for at in range(0, len(by_length), BATCH):
        label(by_length[at : at + BATCH], network.to(best_device()), batcher, arguments.bank)
    with arguments.out.open("w", encoding="utf-8", newline="\n") as out:
        out.writelines("".join("\t".join(row) + "\n" for row in rows) + "\n" for rows in sentences)


if __name__ == "__main__":
    main()
