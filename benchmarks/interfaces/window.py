"""Each job in the window, which has the feature's file open unless opening is the job.

A panel is imported only after its command has been given, so that the time includes the import.
"""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QPushButton, QTextBrowser

from benchmarks.interfaces import features, inputs, proofs
from benchmarks.interfaces.features import Feature
from benchmarks.interfaces.inputs import DRAFT, REFERENCE, SOURCE, SYSTEMS, lines, write_lines
from benchmarks.interfaces.python import sum_of_scores
from benchmarks.interfaces.user import User

if TYPE_CHECKING:
    from treeview.gui.checking.panel import ProblemsPanel
    from treeview.gui.combining.dialog import OutputsDialog
    from treeview.gui.models.training_dialog import TrainingDialog
    from treeview.gui.search.panel import SearchPanel


def help(user: User, feature: Feature) -> bool:
    user.timed("commands_and_keys")
    return any("Translate" in page.toPlainText() for page in user.window.findChildren(QTextBrowser))


def open_last(user: User, feature: Feature) -> int:
    user.timed("open_files", feature.file)
    user.timed("last_sentence")
    return user.window.workspace.index + 1


def edit(user: User, feature: Feature) -> None:
    workspace = user.window.workspace
    word = workspace.document[features.EDITED].trees()[0].nodes[0]
    user.do(partial(workspace.go_to, features.EDITED))
    user.settle()
    user.timed(partial(workspace.set_attribute, word.id, "lemma", proofs.NEW_LEMMA))
    user.timed("save_as", feature.output)


def convert(user: User, feature: Feature) -> None:
    user.timed("export_a_copy", feature.output)


def check(user: User, feature: Feature) -> int:
    user.timed("show_problems", until=lambda: _problems(user).summary.full_text.startswith("Found"))
    return len(_problems(user).table.rows)


def recheck(user: User, feature: Feature) -> str:
    """The check of the whole file is cancelled, to save time."""
    user.window.commands["show_problems"].trigger()
    workspace, panel = user.window.workspace, _problems(user)
    panel.findings.update()
    user.do("cancel")
    word = workspace.bundle.trees()[0].nodes[0]

    def rules() -> str:
        return " ".join(problem.rule for problem in panel.table.rows if problem.node == word.id)

    user.timed(partial(workspace.set_attribute, word.id, "upos", "NUMBER"), until=rules)
    return rules()


def words(user: User, feature: Feature) -> int:
    listing = user.window.sentence_list
    user.timed(partial(listing.filter.setText, feature.given), until=lambda: not listing.scan.is_running)
    return len(listing.sentences.rows)


def search(user: User, feature: Feature) -> int:
    return len(_searched(user, feature.given).table.hits)


def replace(user: User, feature: Feature) -> None:
    panel = _searched(user, features.TO_REPLACE)
    panel.key.setEditText(features.REPLACED_KEY)
    panel.value.setText(features.REPLACEMENT)
    user.timed(panel.replace.click)
    user.timed("save_as", feature.output)


def divergences(user: User, feature: Feature) -> int:
    user.timed("divergences")
    from treeview.gui.search.divergences import DivergencesPanel

    return user.panel(DivergencesPanel).map.table.counts.total()


def diff(user: User, feature: Feature) -> int:
    user.timed("compare_with_a_file", inputs.FAULTY)
    from treeview.gui.comparing.window import ComparisonWindow

    return sum(len(shown.table.rows) for shown in user.window.findChildren(ComparisonWindow))


def render(user: User, feature: Feature) -> None:
    user.do("last_sentence")
    user.timed("make_a_figure")
    dialog = QApplication.activeModalWidget()
    assert dialog
    [save] = (button for button in dialog.findChildren(QPushButton) if button.text() == "&Save…")
    user.timed(save.click, feature.output)


def slides(user: User, feature: Feature) -> None:
    user.window.entry_bar.english.setText(lines(SOURCE)[0])
    user.timed("translate_typed", until=user.window.commands["slides_of_stages"].isEnabled)
    user.timed("slides_of_stages", feature.output)


def exercise(user: User, feature: Feature) -> None:
    user.do("set_an_exercise")
    from treeview.gui.teaching.setting import SettingPanel

    panel = user.panel(SettingPanel)
    panel.tree.setCurrentIndex(panel.tree.findData("en/t"))
    user.timed(panel.write.click, feature.output)


def mark(user: User, feature: Feature) -> None:
    user.timed("mark_answers", inputs.ANSWERS)
    from treeview.gui.teaching.marking import MarksPanel

    user.timed(user.panel(MarksPanel).export.click, feature.output)


def analyse(user: User, feature: Feature) -> None:
    user.timed("analyse_files", f"{SOURCE} {REFERENCE}", feature.output)


def align(user: User, feature: Feature) -> None:
    user.open(SOURCE, REFERENCE)
    user.timed("export_word_alignment", feature.output)


def suggest(user: User, feature: Feature) -> str:
    workspace, box = user.window.workspace, user.window.inspector.suggestions
    node = workspace.bundle.tree("cs", "t").nodes[0]
    user.do(partial(workspace.set_attribute, node.id, "formeme", ""))
    user.timed(partial(workspace.select, node.id), until=lambda: box.offered)
    return " ".join(advice.suggested for advice in box.offered)


def unlikely(user: User, feature: Feature) -> int:
    user.timed("list_unlikely_values")
    from treeview.gui.suggestions.panel import UnlikelyPanel

    return len(user.panel(UnlikelyPanel).table.rows)


def translate(user: User, feature: Feature) -> None:
    user.open(SOURCE)
    _run_on_text(user, feature.given, feature.output)


def depfix(user: User, feature: Feature) -> None:
    user.open(SOURCE, DRAFT)
    _run_on_text(user, "depfix", feature.output)


def review(user: User, feature: Feature) -> int:
    user.do("review_depfix")
    from treeview.gui.depfix.panel import ReviewPanel

    panel = user.panel(ReviewPanel)
    panel.form.fields["source"].field.setText(SOURCE)
    panel.form.fields["translation"].field.setText(DRAFT)
    user.timed(panel.form.start.click)
    return len(panel.review.rows)


def combine(user: User, feature: Feature) -> None:
    def fill(dialog: OutputsDialog) -> None:
        dialog.files.addItems(SYSTEMS)

    user.timed("combine_translations", fill)
    user.timed("export_the_combination", feature.output)


def tune(user: User, feature: Feature) -> None:
    def fill(dialog: OutputsDialog) -> None:
        dialog.files.addItems(SYSTEMS)
        dialog.reference.field.setText(REFERENCE)

    user.timed("tune_the_combination", fill, feature.output)


def score(user: User, feature: Feature) -> float:
    user.do("score_translations")
    from treeview.gui.scoring.panel import ScorePanel

    user.panel(ScorePanel).form.outputs.addItems(SYSTEMS[:2])
    return _scored(user)


def switch(user: User, feature: Feature) -> float:
    user.do("switch_a_block_and_score")
    from treeview.gui.scoring.panel import ScorePanel

    form = user.panel(ScorePanel).form
    form.blocks.setCurrentIndex(form.blocks.findData(features.SWITCHED))
    form.paths["source"].field.setText(SOURCE)
    form.sempos.setChecked(False)
    return _scored(user)


def run(user: User, feature: Feature) -> None:
    user.do("load_blocks", inputs.BLOCKS)
    user.timed("run_on_the_whole_document", "From a file…", inputs.SCENARIO)
    user.timed("save_as", feature.output)


def cluster(user: User, feature: Feature) -> None:
    user.do("choose_cluster", os.environ[features.SCHEDULER])
    run(user, feature)


def test(user: User, feature: Feature) -> str:
    user.timed("run_tests", inputs.CASES)
    return user.messages[-1].partition(".")[0]


def train(user: User, feature: Feature) -> None:
    def fill(dialog: TrainingDialog) -> None:
        dialog.output.field.setText(str(Path(feature.output).absolute()))

    user.timed("train_models", fill)


def blocks(user: User, feature: Feature) -> bool:
    from treeview.translate.debugging.user_blocks import loaded_files

    user.timed("load_blocks", inputs.BLOCKS)
    return bool(loaded_files())


def desktop(user: User, feature: Feature) -> None:
    user.timed("add_to_the_applications_menu")


def _searched(user: User, query: str) -> SearchPanel:
    user.do("search")
    from treeview.gui.search.panel import SearchPanel

    panel = user.panel(SearchPanel)
    panel.field.setPlainText(query)
    user.timed(panel.search.click)
    return panel


def _run_on_text(user: User, scenario: str, output: str) -> None:
    user.timed("run_on_the_whole_document", scenario)
    document = user.window.workspace.document
    write_lines(output, [list(bundle.zones.values())[-1]["sentence"] for bundle in document])


def _scored(user: User) -> float:
    from treeview.gui.scoring.panel import ScorePanel

    panel = user.panel(ScorePanel)
    panel.form.paths["reference"].field.setText(REFERENCE)
    user.timed(panel.form.start.click)
    assert panel.evaluation
    return sum_of_scores(panel.evaluation)


def _problems(user: User) -> ProblemsPanel:
    from treeview.gui.checking.panel import ProblemsPanel

    return user.panel(ProblemsPanel)
