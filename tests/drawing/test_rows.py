from treeview.drawing.rows import Attention, Demand, share_height

WORDS = Demand("m", 130, 20, is_band=True)


def rows(height):
    return [WORDS, Demand("a", height, 20), Demand("t", height, 20)]


def test_with_room_enough_the_trees_share_what_the_words_leave():
    assert share_height(rows(600), 570, Attention(favoured="a")) == [130, 220, 220]


def test_in_a_low_window_short_trees_stay_open_together():
    assert share_height(rows(200), 420, Attention(favoured="a")) == [130, 145, 145]


def test_in_a_low_window_the_other_trees_fold_first_and_then_the_words():
    assert share_height(rows(400), 420, Attention(favoured="a")) == [130, 270, 20]
    assert share_height(rows(600), 420, Attention(favoured="a")) == [20, 380, 20]
    assert share_height(rows(600), 420, Attention(favoured="t", on_words=True)) == [130, 20, 270]


def test_the_row_that_a_run_works_on_gets_room_first():
    assert share_height(rows(400), 570, Attention(busy="t")) == [130, 120, 320]
