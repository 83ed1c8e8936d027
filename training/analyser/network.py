"""A joint tagger, lemmatizer and first-order graph-based parser over a multilingual encoder."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from treeview.translate.analysis.codec import CHAR_IDS, HEAD_CHARS, PAD, TAIL_CHARS, Codec, Labels

ALIGNING_LAYER = 7  # the encoder layer whose states match best between the languages
CHAR_SIZE, LABEL_SIZE, BANKS = 48, 192, 32


class FactoredOutput(nn.Module):
    """Scores a label as the sum of its parts, so that rare tags learn from common ones. Folds into one matrix."""

    def __init__(self, size: int, labels: list[Any]) -> None:
        super().__init__()
        parts = [_parts(label) for label in labels]
        ids = {part: i for i, part in enumerate(sorted({part for some in parts for part in some}))}
        self.parts = nn.EmbeddingBag(len(ids), size, mode="sum")
        nn.init.normal_(self.parts.weight, std=0.005)
        self.register_buffer("members", torch.tensor([ids[part] for some in parts for part in some]), persistent=False)
        self.register_buffer("starts", torch.tensor([0, *accumulate(map(len, parts))][:-1]), persistent=False)

    def matrix(self) -> Tensor:
        return self.parts(self.members, self.starts)

    def forward(self, states: Tensor) -> Tensor:
        return states @ self.matrix().T


class Network(nn.Module):
    def __init__(self, folder: Path, labels: Labels, dropout: float = 0.0) -> None:
        super().__init__()
        inner = min(dropout, 0.1)
        config = AutoConfig.from_pretrained(folder, hidden_dropout_prob=inner, attention_probs_dropout_prob=inner)
        self.encoder = AutoModel.from_config(config, add_pooling_layer=False)
        size = config.hidden_size

        def layer(inputs: int, outputs: int = size) -> nn.Module:
            return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))

        self.chars, self.banks = nn.Embedding(CHAR_IDS, CHAR_SIZE), nn.Embedding(BANKS, size)
        nn.init.zeros_(self.banks.weight)
        self.spelling = layer(CHAR_SIZE * (HEAD_CHARS + TAIL_CHARS))
        self.mix = nn.Sequential(nn.Dropout(dropout), layer(3 * size, 2 * size), nn.Linear(2 * size, size))
        self.norm = nn.LayerNorm(size)
        self.morph = nn.Sequential(layer(size), FactoredOutput(size, labels["morph"]))
        self.rule = nn.Sequential(layer(2 * size), nn.Linear(size, len(labels["rule"])))
        self.intended = nn.Sequential(layer(size), FactoredOutput(size, labels["tag"]))
        self.wrong = nn.Sequential(layer(size, 128), nn.Linear(128, 2))
        self.arc_dependent, self.arc_head = nn.Sequential(layer(size), nn.Linear(size, size)), layer(size)
        self.label_dependent, self.label_head = nn.Linear(size, LABEL_SIZE), nn.Linear(size, LABEL_SIZE)
        self.deprel = nn.Linear(LABEL_SIZE, len(labels["deprel"]))
        self.register_buffer("is_root", torch.tensor([label == "root" for label in labels["deprel"]]), persistent=False)

    def forward(
        self, subwords: Tensor, segments: Tensor, first: Tensor, last: Tensor, chars: Tensor, bank: Tensor
    ) -> dict[str, Tensor]:
        encoded = self.encoder(subwords, subwords != PAD, token_type_ids=segments, output_hidden_states=True)
        start, end = (_pick(encoded.last_hidden_state, at) for at in (first, last))
        spelling, style = self.spelling(self.chars(chars).flatten(2)), self.banks(bank)[:, None]
        words = self.norm((start + end) / 2 + style + self.mix(torch.cat([start + style, end, spelling], -1)))
        arcs = self.arc_dependent(words).float() @ self.arc_head(words).float().transpose(1, 2)
        padding = (first == 0) & (torch.arange(first.shape[1], device=first.device) > 0)
        return {
            "morph": self.morph(words),
            "rule": self.rule(torch.cat([words, spelling], -1)),
            "intended": self.intended(words),
            "wrong": self.wrong(words),
            "head": (arcs / self.norm.normalized_shape[0] ** 0.25).masked_fill(padding[:, None], -1e4),
            "dependent": self.label_dependent(words),
            "governor": self.label_head(words),
            "aligning": encoded.hidden_states[ALIGNING_LAYER],
            "words": words,
        }

    def deprels(self, out: dict[str, Tensor], heads: Tensor) -> Tensor:
        """The second stage: score the labels of each word's edge to its chosen head."""
        edges = torch.relu(out["dependent"] + _pick(out["governor"], heads.clamp(min=0)))
        return self.deprel(edges.to(self.deprel.weight.dtype))

    def best_deprels(self, scores: Tensor) -> Tensor:
        """Never `root`: that label follows from the head."""
        return scores.masked_fill(self.is_root, -1e4).argmax(-1)


def quantized(name: str, tensor: Tensor) -> dict[str, Tensor]:
    """How checkpoints store a weight: matrices as int8 with a scale per row."""
    if tensor.dim() < 2 or "position" in name or "token_type" in name:
        return {name: tensor.half()}
    scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return {name: (tensor / scale).round().to(torch.int8), f"{name}:scale": scale}


def weights(folder: Path) -> dict[str, Tensor]:
    stored = {name: value for path in sorted(folder.glob("*.safetensors")) for name, value in load_file(path).items()}
    return {name: value.float() * stored.get(f"{name}:scale", 1) for name, value in stored.items() if ":" not in name}


def load(folder: Path) -> tuple[Codec, Network]:
    codec = Codec(folder)
    network = Network(folder, codec.labels)
    network.load_state_dict(weights(folder))
    return codec, network.eval()


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def _pick(states: Tensor, positions: Tensor) -> Tensor:
    return states.gather(1, positions[..., None].expand(-1, -1, states.shape[-1]))


def _parts(label: tuple[str, str, str] | str) -> list[str]:
    upos, tag, feats = label if isinstance(label, tuple) else ("", label, "_")
    positions = [f"{i}:{code}" for i, code in enumerate(tag)] if len(tag) == 15 else []
    return [f"label:{label}", f"upos:{upos}", f"tag:{tag}", *positions, *feats.split("|")]
