"""Articles, lists and the wrapping of lines."""

from collections.abc import Iterator, Sequence

WIDTH = 79


def a(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def listed(parts: Sequence[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def indented(*lines: str) -> list[str]:
    return [f"  {line}" for line in lines]


def wrapped(line: str) -> Iterator[str]:
    """Only the text after a colon may go on in the next line."""
    head, colon, text = line.partition(": ")
    margin = " " * (len(head) - len(head.lstrip()) + 2)
    first, *words = text.split() or [""]
    line = head + colon + first
    for word in words:
        if len(line) + len(word) < WIDTH:
            line += f" {word}"
        else:
            yield line
            line = margin + word
    yield line
