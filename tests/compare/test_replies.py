import pytest

from pyadvent.compare.replies import differences


@pytest.mark.parametrize(
    ("left", "right", "marked"),
    [
        ("A RED DOOR IS HERE.", "A BIG OAK DOOR IS HERE.", (["RED"], ["BIG OAK"])),
        ("A SMALL\nHUT . GO ON", "A SMALL HUT.\n\nGO ON", ([], [])),
        ("IT IS COLD\nAND WET IN HERE", "IT IS DRY IN HERE", (["COLD", "AND WET"], ["DRY"])),
        ("HI\n I DON'T KNOW THAT.", "HI\nYOU ARE OUT.", (["I DON'T KNOW THAT."], ["YOU ARE OUT."])),
        ("", "OK", ([], ["OK"])),
        ("", "", ([], [])),
    ],
)
def test_the_words_that_differ_are_marked_or_else_the_lines(left, right, marked):
    found = zip((left, right), differences(left, right), strict=True)
    assert tuple([text[start:end] for start, end in spans] for text, spans in found) == marked
