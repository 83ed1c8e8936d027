import difflib
import gzip
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"


def content(path):
    data = Path(path).read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def contents(folder):
    return {path.relative_to(folder): content(path) for path in Path(folder).rglob("*") if path.is_file()}


def changes(before, after):
    """The lines that went and came, as -old and +new."""
    lines = difflib.unified_diff(before.decode().split("\n"), after.decode().split("\n"), n=0)
    return [line[0] + line[1:].strip() for line in lines if not line.startswith(("---", "+++", "@@"))]


def rewrite(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))
    return path


def snapshots(document):
    return [bundle.snapshot() for bundle in document]


def problems(document):
    return [str(problem) for index in range(len(document)) for problem in document.problems(index)]
