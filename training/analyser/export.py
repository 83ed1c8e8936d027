"""Write a checkpoint as the int8 ONNX model that ships, with its vocabulary and labels."""

import argparse
import shutil
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from training.analyser.network import Network, load
from treeview.resources import MODELS
from treeview.translate.analysis.codec import INPUTS
from treeview.translate.analysis.network import OUTPUTS

RULES_KEPT = 12
BY_SUBWORD = ("subwords", "segments", "aligning")


class Exported(nn.Module):
    """Outputs are by word, position 0 being the root, except `aligning`; arcs and deprels are [dependent, head]."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        for head in (network.morph, network.intended):
            matrix = head[1].matrix().detach()
            head[1] = nn.Linear(matrix.shape[1], matrix.shape[0], bias=False)
            head[1].weight.data = matrix
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        out = self.network(*inputs, torch.zeros_like(inputs[0][:, 0]))
        edges = torch.relu(out["dependent"][:, :, None] + out["governor"][:, None])
        rule_scores, rules = out["rule"].log_softmax(-1).topk(RULES_KEPT)
        out |= {
            "morph": out["morph"].softmax(-1),
            "rules": rules,
            "rule_scores": rule_scores,
            "intended": out["intended"].softmax(-1),
            "wrong": out["wrong"].softmax(-1)[..., 1],
            "arcs": out["head"].log_softmax(-1),
            "deprels": self.network.best_deprels(self.network.deprel(edges)),
        }
        return tuple(out[name] for name in OUTPUTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--out", type=Path, default=MODELS / "analyser")
    arguments = parser.parse_args()
    codec, network = load(arguments.checkpoint)
    network.encoder.set_attn_implementation("eager")
    sample = codec.encode(["Stará", "žena", "četla", "knihu", "."])
    axes = {name: {1: "subwords" if name in BY_SUBWORD else "words"} for name in INPUTS + OUTPUTS}
    axes["arcs"][2] = axes["deprels"][2] = "words"
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "full.onnx")
        inputs = tuple(torch.from_numpy(sample[name])[None] for name in INPUTS)
        names = {"input_names": INPUTS, "output_names": OUTPUTS, "dynamic_axes": axes}
        torch.onnx.export(Exported(network).eval(), inputs, full, opset_version=17, dynamo=False, **names)
        # The reduced range avoids saturation on processors without VNNI.
        target = arguments.out / "network.onnx"
        quantize_dynamic(full, target, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    for pattern in ("labels.json", "tokenizer.json", "*.udpipe"):
        for path in arguments.checkpoint.glob(pattern):
            shutil.copyfile(path, arguments.out / path.name)


if __name__ == "__main__":
    main()
