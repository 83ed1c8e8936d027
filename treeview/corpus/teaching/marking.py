"""Marking a folder of answers against the key: a score for each student, and what the class confused."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from treeview.corpus.teaching.feedback import Verdict, word
from treeview.corpus.teaching.setting import title_of
from treeview.corpus.teaching.sheets import HEAD, KINDS, ExerciseError, Sheet, answer, sheet_of, solution
from treeview.errors import TreeviewError
from treeview.io import FileError, load, start_loading
from treeview.io.conversion import format_by_suffix
from treeview.io.opening import visible_files
from treeview.io.source import PathLike
from treeview.io.store import TREEX
from treeview.io.tables import write_csv
from treeview.model import Bundle
from treeview.outputs import check_product
from treeview.parallel import Progress

FILES_TO_TRY = 8  # when looking for a sign that a folder holds answers


class Mistake(NamedTuple):
    kind: str
    right: str
    given: str


class Paper(NamedTuple):
    """One file of the folder."""

    student: str
    path: Path
    right: Counter[str] | None  # by kind; None if the file cannot be marked
    left_open: int = 0
    mistakes: tuple[tuple[Mistake, str], ...] = ()  # each with where it was made
    problem: str = ""


class Marking(NamedTuple):
    title: str
    asked: Counter[str]
    papers: list[Paper]

    def scores(self) -> list[list[object]]:
        """As a table with its heading. A file that cannot be marked has no score, which is not a score of 0."""
        kinds, total = [kind for kind in KINDS if self.asked[kind]], self.asked.total()
        heading = ["student", "right", "out of", "percent", *(f"{kind}s right" for kind in kinds), "left open"]
        rows: list[list[object]] = [[*heading, "problem"]]
        for student, _, right, left_open, _, problem in self.papers:
            cells: list[object] = [""] * (len(heading) - 1)
            if right is not None:
                percent = round(100 * right.total() / total, 1)
                cells = [right.total(), total, percent, *(right[kind] for kind in kinds), left_open]
            rows.append([student, *cells, problem])
        return rows

    def confusions(self) -> list[list[object]]:
        """As a table with its heading, the commonest first. A blank that was left open is no confusion."""
        places: dict[Mistake, Counter[str]] = {}
        students: Counter[Mistake] = Counter()
        for paper in self.papers:
            students.update({mistake for mistake, _ in paper.mistakes})
            for mistake, place in paper.mistakes:
                places.setdefault(mistake, Counter())[place] += 1
        ranked = sorted(places, key=lambda one: (-places[one].total(), -students[one], one))
        heading: list[object] = ["blank", "right answer", "given", "times", "students", "most often at"]
        return [
            heading,
            *([*one, places[one].total(), students[one], places[one].most_common(1)[0][0]] for one in ranked),
        ]

    def save(self, name: PathLike) -> Path:
        """Write the scores and, beside them, the confusions, whose path is returned."""
        path = Path(name)
        beside = path.with_name(f"{path.stem}-confusions.csv")
        for table in (path, beside):
            check_product(table, (paper.path for paper in self.papers))
        write_csv(self.scores(), path)
        write_csv(self.confusions(), beside)
        return beside


class Key:
    """Its trees are the answers, so a correction that the teacher saves in it counts."""

    def __init__(self, path: Path) -> None:
        self.questions: list[tuple[Bundle, Sheet]] = []
        try:
            for bundle in load(path):
                if bundle.error:
                    raise ExerciseError(bundle.error)
                if (sheet := sheet_of(bundle)) and sheet.is_key:
                    solutions = [solution(bundle.find(node), kind) for node, kind in sheet.blanks]
                    self.questions.append((bundle, sheet._replace(solutions=solutions)))
        except ExerciseError as error:
            raise FileError(path, 0, str(error)) from error
        self.asked = Counter(blank.kind for _, sheet in self.questions for blank in sheet.blanks)
        if not self.asked:
            raise FileError(path, 0, "this is not the key of an exercise, whose name ends in .key.treex")
        self.exercise, self.title, *_ = self.questions[0][1]

    def mark(self, path: Path, student: str) -> Paper:
        try:
            bundles = list(load(path))
            self._check_origin(bundles)
        except TreeviewError as error:
            return Paper(student, path, None, problem=str(error).replace(str(path.absolute()), path.name))
        # By id, so that it does not matter if the student has split or joined sentences.
        nodes = {node.id: node for bundle in bundles for tree in bundle.trees() for node in tree.nodes}
        judged = [
            (bundle, Verdict(blank, answer(nodes.get(blank.node), blank.kind), right))
            for bundle, sheet in self.questions
            for blank, right in zip(sheet.blanks, sheet.solutions, strict=True)
        ]
        right = Counter(verdict.blank.kind for _, verdict in judged if verdict.is_right)
        mistakes = tuple(_mistake(*pair) for pair in judged if pair[1].given and not pair[1].is_right)
        lost = [bundle for bundle in bundles if bundle.error]
        problem = "; ".join(f"sentence {one.index + 1} cannot be read: {one.error}" for one in lost[:3])
        left_open = sum(not verdict.given for _, verdict in judged)
        return Paper(student, path, right, left_open, mistakes, problem.replace(str(path.absolute()), path.name))

    def _check_origin(self, bundles: list[Bundle]) -> None:
        sheet = next(filter(None, map(sheet_of, bundles)), None)
        if sheet is None:
            raise ExerciseError(next((one.error for one in bundles if one.error), "this is not an exercise"))
        if sheet.exercise != self.exercise:
            raise ExerciseError(f"this answers another exercise, “{sheet.title}”")
        if sheet.is_key:
            raise ExerciseError("this is a copy of the key")


def mark_folder(key_path: Path, folder: Path) -> Iterator[Progress | Marking]:
    """A student is known by the file's name, with any folders that it lies in."""
    key, papers = Key(key_path), []
    paths = [path for path in _files(folder) if path.resolve() != key_path.resolve()]
    if not paths:
        raise FileError(folder, 0, "there are no answers in it")
    for done, path in enumerate(paths):
        yield Progress(done, len(paths))
        papers.append(key.mark(path, path.relative_to(folder).with_name(title_of(path)).as_posix()))
    yield Marking(key.title, key.asked, papers)


def exercise_in(folder: Path) -> Sheet | None:
    """The exercise that most of a folder's first files answer, if any."""
    paths = islice((path for path in _files(folder) if format_by_suffix(path) == TREEX), FILES_TO_TRY)
    sheets = [sheet for sheet in map(_first_sheet, paths) if sheet and not sheet.is_key]
    counts = Counter(sheet.exercise for sheet in sheets)
    return max(sheets, key=lambda sheet: counts[sheet.exercise], default=None)


def find_key(exercise: str, folder: Path, known: Iterable[Path] = ()) -> Path | None:
    """Among the known keys, in the folder, or beside it."""
    paths = (*known, *(path for place in (folder, folder.parent) for path in sorted(place.glob("*.key.treex"))))
    sheets = ((path, _first_sheet(path)) for path in paths)
    return next((path for path, sheet in sheets if sheet and sheet.is_key and sheet.exercise == exercise), None)


def _files(folder: Path) -> list[Path]:
    """Without hidden files, and without tables such as the scores of an earlier marking."""
    if not folder.is_dir():
        raise FileError(folder, 0, "this is not a folder")
    return [path for path in visible_files(folder) if path.suffix.lower() != ".csv"]


def _first_sheet(path: Path) -> Sheet | None:
    try:
        document = start_loading(path)
        return sheet_of(document[0]) if len(document) else None
    except TreeviewError:
        return None


def _mistake(bundle: Bundle, verdict: Verdict) -> tuple[Mistake, str]:
    (id, kind), right, given = verdict.blank, verdict.solution.value, verdict.given
    if kind == HEAD:
        right, given = (f"{word(bundle, id)} under {word(bundle, head)}" for head in (right, given))
    return Mistake(kind, right, given), f"{word(bundle, id)} in sentence {bundle.index + 1}"
