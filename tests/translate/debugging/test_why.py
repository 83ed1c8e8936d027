"""The chain behind a value."""

from treeview.translate.debugging.why import why


def chain(timeline, form, key=""):
    """The first strand."""
    [word] = (node for node in timeline.bundle().tree("cs", "a", "tst").nodes if node["form"] == form)
    links = why(timeline, word.id, key)
    return links[: next((number for number, link in enumerate(links) if link.opens_branch), None)]


def test_a_noun_leads_through_its_case_and_formemes_to_the_english_words(run):
    timeline = run("The man sleeps in the garden.")
    links = chain(timeline, next(word for word in timeline.sentence.strip(".").split() if word.startswith("zahrad")))
    assert [link.label for link in links] == [
        *("Czech word form", "Czech tag", "Czech case", "Czech formeme", "English formeme", "English words")
    ]
    assert [link.value for link in links[-2:]] == ["n:in+X", "in the garden"]
    for link in links:
        position, block, *_ = link.events[0]
        assert timeline.plan.scenario[position - 1].name == block
    assert [event.old for event in links[3].events][-2:] == ["n:in+X", ""]


def test_an_adjective_leads_to_the_noun_that_it_agrees_with(run):
    links = chain(run("The man reads a good book."), "dobrou", "morphcat/case")
    assert [(link.label, link.word) for link in links[:3]] == [
        ("Czech case", "dobrou"),
        ("Czech case", "kniha"),
        ("Czech formeme", "kniha"),
    ]
    assert "agrees" in links[0].events[0].reason


def test_a_verb_leads_to_a_subject_that_was_dropped(run):
    links = chain(run("We work."), "Pracujeme", "morphcat/number")
    assert [link.label for link in links[:4]] == ["Czech number"] * 3 + ["English number"]
    assert links[1].node != links[0].node


def test_an_auxiliary_leads_to_the_tense(run):
    assert ("English tense", "post") in [(link.label, link.value) for link in chain(run("We will work."), "Budeme")]


def test_a_fix_leads_to_the_word_that_demands_it(run):
    links = chain(run("They talked about the school.", "Mluvili o škola."), "škole")
    assert (links[0].events[0].old, links[0].events[0].block.partition(".")[0]) == ("škola", "depfix")
    assert [link.value for link in links if link.key == "form"] == ["škole", "o", "about"]


def test_every_value_at_any_position_has_a_chain(run):
    timeline = run("He said that five old women could not open the door which Peter's father had closed.")
    for position in range(3, len(timeline.steps) + 1, 23):
        past = timeline.until(position)
        for node in (node for tree in past.bundle().trees() for node in tree.nodes[::4]):
            for key in ("", "afun", "gram/number"):
                links = why(past, node.id, key)
                assert links[0].node == node.id
                assert all(event.position <= position for link in links for event in link.events)
