"""What a teacher would try first comes out as correct Czech."""

import pytest

import treeview

SENTENCES = {
    "The dog sleeps.": "Pes spí.",
    "The dog does not sleep.": "Pes nespí.",
    "The dogs slept in the garden.": "Psi spali na zahradě.",
    "Does the cat sleep?": "Spí kočka?",
    "Where is the station?": "Kde je stanice?",
    "What did you buy?": "Co jste koupili?",
    "Who wrote this book?": "Kdo napsal tuto knihu?",
    "Can you help me?": "Můžete mi pomoci?",
    "She must go home.": "Musí jít domů.",
    "You must not smoke here.": "Tady nesmíte kouřit.",
    "We will read the book tomorrow.": "Zítra budeme číst knihu.",
    "Nobody came.": "Nikdo nepřišel.",
    "They don't have any money.": "Nemají žádné peníze.",
    "Five women were waiting for the train.": "Pět žen čekalo na vlak.",
    "He bought three red apples.": "Koupil tři červená jablka.",
    "The man who lives here is a teacher.": "Muž, který tady žije, je učitel.",
    "She gave him a book.": "Dala mu knihu.",
    "The house was built in 1980.": "Dům byl postaven v roce 1980.",
    "He was born in Prague.": "Narodil se v Praze.",
    "He said that she would come.": "Řekl, že přijde.",
    "She lost her key.": "Ztratila svůj klíč.",
    "My father's car is old.": "Auto mého otce je staré.",
    "There is a cat in the kitchen.": "V kuchyni je kočka.",
    "We are going to school.": "Jdeme do školy.",
    "I like dogs.": "Mám rád psy.",
    "I am hungry.": "Mám hlad.",
    "It is raining.": "Prší.",
    "Let's go home.": "Pojďme domů.",
    "Prices are expected to grow.": "Očekává se, že ceny porostou.",
    "Mrs. Thatcher paid $500 in the 1980s.": "Paní Thatcherová v 80. letech zaplatila 500 dolarů.",
}


@pytest.mark.parametrize(("english", "czech"), SENTENCES.items())
def test_sentence(english, czech):
    assert treeview.translate_lines([english]) == [czech]
