"""The words that Twilio reserves, and what a player says in their place."""

import re
import string

from pyadvent.job.lines import tidy

# Twilio acts on each of these when it is the whole of a message.
OPT_OUT = frozenset({"STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"})
OPT_IN = frozenset({"START", "UNSTOP"})  # YES is an answer to the game, unless Twilio marks it.
HELP = frozenset({"HELP", "INFO"})

STAND_INS = {"HELP": "GUIDE", "INFO": "ABOUT", "QUIT": "GIVEUP"}
_MEANINGS = {stand_in: word for word, stand_in in STAND_INS.items()} | {"GIVE UP": "QUIT"}

_SENTENCE_END = re.compile(r"(?<=[A-Za-z])[.!?…]+\s*$")  # Phones add one, and no game wants it.
_REPLACED = "|".join(STAND_INS)
_OFFERED = re.compile(rf"(?:(?<=[\"'])(?=\w+[\"'])|(?<=TYPE )|(?<=SAY ))({_REPLACED})\b", re.I)
_CAPITALS = re.compile(rf"\b({_REPLACED})\b")


def opts_out(sender: str, body: str) -> bool:
    """Whether Twilio itself answers this message, and blocks the number.

    It does so for the bare word, by SMS. Other channels name themselves, as in `whatsapp:+1...`.
    """
    return ":" not in sender and body.strip().upper() in OPT_OUT


def keyword(body: str) -> str:
    """A message as it is matched, in capitals and without the full stop that a phone may add."""
    return " ".join(tidy(body).upper().split()).strip(string.punctuation + " ")


def is_verbatim(body: str) -> bool:
    return tidy(body).partition(" ")[0].upper() == "TYPE"


def line_for(body: str) -> str:
    """What to type for a message. `TYPE TEXT` types any text, even a reserved word."""
    if is_verbatim(body):
        return tidy(body).partition(" ")[2]
    return _MEANINGS.get(keyword(body), _SENTENCE_END.sub("", body))


def with_stand_ins(text: str) -> str:
    """The game's text, offering a stand-in wherever it offers a word that Twilio would take.

    A word is offered if it is in quotes, follows TYPE or SAY, or is in capitals among small
    letters. So "I MIGHT BE ABLE TO HELP YOU" stays as it is.
    """

    def stand_in(match: re.Match[str]) -> str:
        return STAND_INS[match[1].upper()]

    text = _OFFERED.sub(stand_in, text)
    return text if text.isupper() else _CAPITALS.sub(stand_in, text)
