"""Train the functor classifier on the PDT and CzEng samples."""

import argparse
import json
from pathlib import Path

from training.functors.examples import czeng_files, examples, pdt_files
from training.functors.fitting import fit
from treeview.resources import MODELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    annotated, automatic = ([e for path in files(data) for e in examples(path)] for files in (pdt_files, czeng_files))
    weights = json.dumps(fit(annotated, automatic).weights, ensure_ascii=False, separators=(",", ":"))
    (MODELS / "functors" / "weights.json").write_text(weights + "\n", "utf-8")


if __name__ == "__main__":
    main()
