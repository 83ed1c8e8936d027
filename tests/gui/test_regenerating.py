"""Czech generated again from its t-tree, in the window."""


def regenerate(user, sentence):
    user.type(user.launch().entry_bar.czech, sentence)
    user.menu("Run", "Regenerate Typed Czech")
    user.wait()
    user.press("End")


def test_the_explanation_says_which_form_is_a_guess(user):
    regenerate(user, "Babička mluvila o zorbičce.")
    assert user.czech == "Babička mluvila o zorbičce."
    user.block("synthesis.word_forms")
    details = user.window.stepper.details.toPlainText()
    assert "“zorbičce” is a guess" in details
    assert details.count("guess") == 1


def test_the_sentence_follows_an_edit_of_its_t_tree(user):
    regenerate(user, "Starý muž přišel.")
    user.block("synthesis.copy_t_tree")
    user.click("cs_tst", "t", "muž")
    user.edit("gram/number", "pl")
    user.press("End")
    assert user.czech == "Staří muži přišli."
