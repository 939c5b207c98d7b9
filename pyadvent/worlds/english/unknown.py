"""What to say of a verb that a world does not have."""

from collections.abc import Iterable

# A player who types one of these means it, so it is no misspelling of another verb.
ORDINARY = frozenset(
    """answer attack bake bang bark beat beg bend bite block blow boil break breathe bribe brush
    burn bury buy call carve catch chant cheer chop clap clean clear click cook count cover crush
    cry curse cut dance dig dip dive drag draw dream dress drink drip drive dry duck eavesdrop
    empty escape feed feel fight fill find fire fish fix flee flip fly fold force fry grin hammer
    hear heat hide hit hop hug hum jump kick kill kiss kneel knock laugh launch lay lean lick lie
    lift listen load loop loot lower make meditate melt mend mix nap no nod pat pay peel pet play
    plant plug point poke polish pour pray press pry pull pump punch push raise rake reach
    release repair restore ride ring rip rock roll row rub sail save say scratch scream sell shake
    shoot shout show shove sing sip sit slap sleep slide smash smell smile smoke sneak sniff spin
    squeeze stab stand start steal stir stop strike stroke swear sweep swim swing tame tap taste
    tear tell think throw tickle tie toss touch trade twist type unplug untie wake wash watch
    water wave weep weigh whisper whistle wind wipe wish work write yell yes""".split()  # noqa: SIM905
)
ADVICE = {
    **dict.fromkeys(("tell", "say", "answer", "whisper"), "Try TALK TO someone, or ASK them ABOUT something."),
    **dict.fromkeys(("yes", "no", "y"), "Nothing here needs a yes or a no."),
    "show": "Try GIVE something TO someone.",
}  # fmt: skip


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """A known word that one slip of the fingers would make this of.

    Short words lie close together, so a wrong letter counts only in a long one.
    """
    if len(word) < 3 or word in ORDINARY:
        return None
    return next((each for each in known if each[0] == word[0] and _is_a_slip(word, each)), None)


def _is_a_slip(typed: str, word: str) -> bool:
    if len(word) < 4 and len(typed) != len(word):
        return False
    at = next(
        (n for n, pair in enumerate(zip(typed, word, strict=False)) if len({*pair}) > 1), None
    )
    if at is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    is_swap = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    is_wrong_letter = at + len(word) > 4 and typed[1:] == word[1:]
    return is_swap or is_wrong_letter or typed[1:] == word or typed == word[1:]
