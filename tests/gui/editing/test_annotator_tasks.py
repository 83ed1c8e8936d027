"""An annotator's tasks, each from opening the file to reading back what was saved."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialog, QToolButton

from tests.corpus.editing.story import find
from tests.io.helpers import changes, problems

CONTROL, LEFT = Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton


def test_a2_correct_an_attachment_and_a_functor(user, hand, story):
    original = story.read_bytes()
    user.launch(story)
    user.press("PgDown")
    hand.lift(("cs", "t", "vidět"))
    assert hand.dimmed("cs", "t") == ["černý", "kočka"], "a node cannot hang below its own children"
    user.press("Esc")
    hand.drop(hand.on_screen(("cs", "t", "kočka")))
    assert (hand.steps, hand.dimmed("cs", "t")) == ([], [])

    hand.drag(("cs", "t", "černý"), ("cs", "t", "kočka"))
    assert user.node("cs", "t", "černý").parent["t_lemma"] == "kočka"
    user.press("Ctrl+Z")
    assert user.node("cs", "t", "černý").parent["t_lemma"] == "vidět"
    user.press("Ctrl+Y", "F", "Tab")
    assert user.workspace.node["t_lemma"] == "kočka" and hand.prompt.field.text() == "ACT"
    assert not QApplication.activeModalWidget() and user.pane("cs", "t").isVisible()
    hand.write("pa")
    user.press("Return")
    assert hand.steps == ["Rehang", "Set functor"] and hand.prompt is None

    saved = hand.reopened()
    assert find(saved, 1, "t", "černý").parent is find(saved, 1, "t", "kočka")
    assert (find(saved, 1, "t", "kočka")["functor"], problems(saved)) == ("PAT", [])
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert changes(original, story.read_bytes()) == []


def test_a3_add_a_dropped_subject_and_its_antecedent(user, hand, story):
    user.launch(story)
    user.press("PgDown")
    user.click("cs", "t", "vidět")
    user.press("Ins")
    assert hand.offered[0] == "#PersPron, ACT"
    user.press("Return")
    assert user.workspace.node["t_lemma"] == "#PersPron"

    hand.lift(("cs", "t", "#PersPron"), CONTROL)
    hand.drop(hand.in_strip("pes"))
    assert hand.steps == ["Add #PersPron", "Add coreference"] and user.window.linking.strip is None
    user.press("J")
    assert (user.workspace.index, user.workspace.node["t_lemma"]) == (0, "pes")
    user.press("Backspace")
    assert (user.workspace.index, user.workspace.node["t_lemma"]) == (1, "#PersPron")

    saved = hand.reopened()
    subject = find(saved, 1, "t", "#PersPron")
    assert (subject["functor"], subject["is_generated"], subject.parent["t_lemma"]) == ("ACT", "1", "vidět")
    assert (subject["coref_text.rf"], subject.ord, problems(saved)) == (find(saved, 0, "t", "pes").id, 1, [])


def test_a4_repair_tokenization_and_the_links(user, hand, story):
    user.launch(story)
    user.press(">")
    view, word = user.pane("cs", "m").view, user.node("cs", "m", "veměstě")
    label = view.rect_of(word.id, "form")
    points = (QPoint(x, label.center().y()) for x in range(label.left() + 1, label.right()))
    user.qtbot.mouseDClick(view.viewport(), LEFT, pos=next(at for at in points if view.label_at(at).caret == 2))
    assert hand.prompt.field.cursorPosition() == 2
    user.qtbot.mouseClick(hand.prompt.findChild(QToolButton), LEFT)
    user.wait()
    town = user.node("cs", "t", "město")
    assert [[word["form"] for word in town.links(key)] for key in ("a/lex.rf", "a/aux.rf")] == [["městě"], ["ve"]]
    assert user.node("cs", "a", "ve").aligned() == [user.node("en", "a", "town")]

    hand.drag(("cs", "a", "ve"), ("cs", "t", "město"), CONTROL)
    assert [town.link(key)["form"] for key in ("a/lex.rf", "a/aux.rf")] == ["ve", "městě"]
    user.press("Ctrl+Z")
    hand.drag(("cs", "a", "ve"), ("cs", "a", "žijí"))
    hand.drag(("cs", "a", "městě"), ("cs", "a", "ve"))
    hand.drag(("cs", "a", "ve"), ("en", "a", "town"))
    hand.drag(("cs", "a", "ve"), ("en", "a", "in"))
    user.press("O")
    hand.write("no_sp")
    user.press("Return", "Backspace", "Return")
    hand.drag(("cs", "a", "."), ("cs", "t", "žít"))
    assert hand.steps[:5] == ["Split token", "Rehang", "Rehang", "Remove alignment", "Align"]

    saved = hand.reopened()
    preposition, noun, town = find(saved, 2, "a", "ve"), find(saved, 2, "a", "městě"), find(saved, 2, "t", "město")
    assert saved[2].zone("cs")["sentence"] == "Kočky žijí ve městě."
    assert (noun.parent, town.link("a/lex.rf"), town.links("a/aux.rf")) == (preposition, noun, [preposition])
    assert [(word["form"], preposition.records("alignment")[0]["type"]) for word in preposition.aligned()] == [
        ("in", "manual")
    ]
    assert (find(saved, 2, "t", "žít").link("a/aux.rf")["form"], problems(saved)) == (".", [])


def test_a_t_tree_is_rebuilt_from_its_corrected_a_tree_after_a_preview(user, hand, story):
    user.launch(story)
    user.press("PgDown")
    ids = [node.id for node in user.pane("cs", "t").view.tree.nodes]
    hand.drag(("cs", "a", "černé"), ("cs", "a", "kočky"))
    user.press("Ctrl+B", wait=False)
    dialog = next(one for one in user.window.findChildren(QDialog) if one.isVisible())
    user.qtbot.waitUntil(lambda: dialog.list.count() > 0, timeout=120_000)
    items = [dialog.list.item(row) for row in range(dialog.list.count())]
    ticked = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
    assert "“černý”, parent: “vidět” → “kočka”" in ticked and hand.steps == ["Rehang"]
    assert next(node for node in dialog.view.tree.nodes if node["t_lemma"] == "černý").parent["t_lemma"] == "kočka"
    user.qtbot.keyClick(dialog, Qt.Key.Key_Return)
    user.wait()

    saved = hand.reopened()
    assert hand.steps == ["Rehang", "Rebuild t-tree"]
    assert [node.id for node in saved[1].tree("cs", "t").nodes] == ids
    cat = find(saved, 1, "t", "černý").parent
    assert (cat["t_lemma"], cat["functor"], cat.aligned()[0]["t_lemma"]) == ("kočka", "ACT", "cat")
