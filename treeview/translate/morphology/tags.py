"""Czech positional tags, read and written by the names of their positions."""

POSITIONS = {
    "pos": 0,
    "subpos": 1,
    "gender": 2,
    "number": 3,
    "case": 4,
    "possgender": 5,
    "possnumber": 6,
    "person": 7,
    "tense": 8,
    "grade": 9,
    "negation": 10,
    "voice": 11,
    "variant": 14,
}
LENGTH = 15
ANY = "."  # in a pattern: whatever the word has there

# Codes that stand for several values. Q with W is feminine singular or neuter plural.
GENDERS = {"Y": "MI", "Z": "MIN", "T": "IF", "H": "FN", "Q": "FN", "X": "MIFN"}
NUMBERS = {"W": "SP", "X": "SP", "D": "P"}


def category(tag: str, name: str) -> str:
    """One position of a tag: `category("NNFS2-----A----", "case")` is "2". Other tagsets give "-"."""
    return tag[POSITIONS[name]] if len(tag) == LENGTH else "-"


def retag(tag: str = ANY * LENGTH, **categories: str) -> str:
    """The tag with some positions changed. Without a tag, a pattern that fixes only those."""
    codes = list(tag)
    for name, code in categories.items():
        codes[POSITIONS[name]] = code
    return "".join(codes)


def genders_and_numbers(tag: str) -> set[tuple[str, str]]:
    """Every plain gender and number that a tag or pattern admits; an inapplicable position admits all."""
    gender, number = ("X" if code in "-." else code for code in tag[2:4])
    pairs = {(g, n) for g in GENDERS.get(gender, gender) for n in NUMBERS.get(number, number)}
    return pairs & {("F", "S"), ("N", "P")} if gender == "Q" else pairs


def matches(tag: str, pattern: str) -> bool:
    """Whether a tag is one that a pattern asks for. Ambiguous codes match their members; variants are ignored."""
    if any(wanted not in (ANY, code) for code, wanted in zip(tag[:2], pattern, strict=False)):
        return False
    if not genders_and_numbers(tag) & genders_and_numbers(pattern):
        return False
    return all(
        code in "-X" or wanted in "-X." or not set(GENDERS.get(code, code)).isdisjoint(GENDERS.get(wanted, wanted))
        for code, wanted in zip(tag[4:12], pattern[4:12], strict=True)
    )
