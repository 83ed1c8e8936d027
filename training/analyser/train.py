"""Train the network for a fixed time.

A teacher learns from gold treebanks, with a style (bank) for each. A student learns from what the teacher
labelled, with worsened Czech and the English source.
"""

import argparse
import json
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, IterableDataset

from training.analyser.examples import Batcher, Example, lemma_rule, read_examples
from training.analyser.network import Network, best_device, quantized, weights
from training.analyser.worsening import Worsener
from treeview.translate.analysis.codec import INPUTS, Codec, Labels

TEACHER_TASKS = {"morph": 1.0, "rule": 1.0, "head": 1.0, "deprel": 1.0}
STUDENT_TASKS = TEACHER_TASKS | {"intended": 0.7, "wrong": 1.5}
LONGEST, WARM_UP, HEADS_RATE = 100, 0.05, 1e-3


@dataclass(eq=False)
class Batches(IterableDataset):
    """An endless stream of batches of like length, of about `words` words each."""

    pools: list[list[Example]]
    shares: list[float]
    batcher: Batcher
    words: int
    worsen: Worsener | None

    def __iter__(self) -> Iterator[dict[str, Tensor]]:
        while True:
            drawn = sorted((self._draw() for _ in range(self.words)), key=lambda e: (not e.source, len(e.forms)))
            batches = [drawn[:1]]
            for example in drawn[1:]:
                batch, length = batches[-1], len(example.forms)
                if len(batch) * (length + 3) > self.words or length < len(batch[-1].forms):
                    batches.append([])
                batches[-1].append(example)
            random.shuffle(batches)
            yield from map(self.batcher, batches)

    def _draw(self) -> Example:
        example = random.choice(random.choices(self.pools, self.shares)[0])
        if example.source and random.random() < 0.5:
            example = replace(example, source=None)
        return self.worsen(example) if self.worsen and random.random() < (0.7 if example.source else 0.4) else example


def inventory(examples: list[Example], least: int) -> Labels:
    counts: dict[str, Counter[object]] = {
        "morph": Counter(morph for example in examples for morph in example.morphs if morph[1] != "_"),
        "rule": Counter(rule for example in examples for rule in map(lemma_rule, example.forms, example.lemmas)),
        "deprel": Counter(deprel for example in examples for deprel in example.deprels if deprel != "_"),
    }
    labels: Labels = {name: [label for label, n in seen.most_common() if n >= least] for name, seen in counts.items()}
    return labels | {"tag": sorted({morph[1] for morph in labels["morph"]})}


def train(network: Network, batches: Batches, tasks: dict[str, float], arguments: argparse.Namespace) -> None:
    device, encoder = best_device(), set(network.to(best_device()).encoder.parameters())
    groups = [{"params": [p for p in network.parameters() if (p in encoder) == inside]} for inside in (True, False)]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    network.train()
    started = 0.0
    for step, batch in enumerate(DataLoader(batches, batch_size=None, num_workers=arguments.workers)):
        started = started or time.monotonic()
        done = (time.monotonic() - started) / arguments.seconds
        if done >= 1:
            return
        for group, peak in zip(optimizer.param_groups, (arguments.rate, HEADS_RATE), strict=True):
            group["lr"] = peak * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        batch = {name: value.to(device, non_blocking=True) for name, value in batch.items()}
        with torch.autocast(device, torch.bfloat16):
            out = network(*(batch[name] for name in INPUTS), batch["bank"])
            out["deprel"] = network.deprels(out, batch["head"])
        losses = {
            task: cross_entropy(out[task].float().flatten(0, 1), batch[task].flatten(), reduction="sum") / batches.words
            for task in tasks
        }
        torch.stack([tasks[task] * loss for task, loss in losses.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 1000 == 0:
            print(step, f"{done:.0%}", {task: round(loss.item(), 3) for task, loss in losses.items()}, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=("teacher", "student"))
    parser.add_argument("start", type=Path, help="a pruned encoder, or a checkpoint to go on from")
    parser.add_argument("plan", type=Path, help='JSON list of {"file", "share", "bank"?, "source"?: the English file}')
    parser.add_argument("out", type=Path)
    parser.add_argument("--seconds", type=float, default=480)
    parser.add_argument("--words", type=int, default=8000, help="in a batch")
    parser.add_argument("--rate", type=float, default=3e-4, help="the encoder's peak learning rate")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    student, plan = arguments.role == "student", json.loads(arguments.plan.read_text("utf-8"))

    files = {part["file"]: list(read_examples(Path(part["file"]), part.get("bank", 0))) for part in plan}
    for part in plan:
        if "source" in part:
            for czech, english in zip(files[part["file"]], files[part["source"]], strict=True):
                czech.source = english.forms
    pools = [[example for example in files[part["file"]] if 0 < len(example.forms) <= LONGEST] for part in plan]
    examples = [example for pool in pools for example in pool]

    resumed = (arguments.start / "labels.json").exists()
    codec = Codec(arguments.start, None if resumed else inventory(examples, least=3 if student else 1))
    network = Network(arguments.start, codec.labels, dropout=0.05 if student else 0.2)
    (network if resumed else network.encoder).load_state_dict(weights(arguments.start))
    shares, worsen = [part["share"] for part in plan], Worsener(examples) if student else None
    batches = Batches(pools, shares, Batcher(codec), arguments.words, worsen)
    train(network, batches, STUDENT_TASKS if student else TEACHER_TASKS, arguments)

    arguments.out.mkdir(parents=True, exist_ok=True)
    stored = [quantized(name, tensor) for name, tensor in network.cpu().state_dict().items()]
    save_file({name: value for part in stored for name, value in part.items()}, arguments.out / "model.safetensors")
    (arguments.out / "labels.json").write_text(json.dumps(codec.labels, ensure_ascii=False), "utf-8")
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(arguments.start / name, arguments.out / name)


if __name__ == "__main__":
    main()
