"""What to say of a line that fits no phrase of a world."""

from pyadvent.worlds.english.commands import Commands
from pyadvent.worlds.english.scene import Scene
from pyadvent.worlds.english.spelling import misspelt
from pyadvent.worlds.model import COMPASS, World
from pyadvent.worlds.names import Key
from pyadvent.worlds.verbs import ASIDES, SLOT, STANDARD, Phrase

# A player who types one of these means it, so it is no misspelling of another verb.
_ORDINARY = """
    answer attach attack bake bang bark beat beg bend bite block blow boil break breathe bribe
    brush burn bury buy call carve catch chant cheer chop clap clean clear click combine connect
    cook count cover crush cry curse cut dance dig dip dive drag draw dream dress drink drip
    drive dry duck eavesdrop empty escape feed feel fight fill find fire fish fix flee flip fly
    fold force fry grin hammer hear heat hide hit hop hug hum install join jump kick kill kiss
    kneel knock laugh launch lay lean lick lie lift listen load loop loot lower make meditate
    melt mend mix move nap no nod pat pay peel pet plant play plug point poke polish pour pray
    press pry pull pump punch push raise rake reach release repair restore ride ring rip rock
    roll row rub sail save say scratch scream sell set shake shoot shout shove show sing sip sit
    slap sleep slide smash smell smile smoke sneak sniff spin squeeze stab stand start steal
    stir stop strike stroke swear sweep swim swing tame tap taste tear tell think throw tickle
    tie toss touch trade twist type unplug unscrew untie wake wash watch water wave weep weigh
    whisper whistle wind wipe wish work write yell yes
"""
ORDINARY = frozenset(_ORDINARY.split())
_HELP = "HELP lists the commands."
NO_VERB = f"Start with a verb, such as EXAMINE. {_HELP}"
_ADVICE = {
    **dict.fromkeys(("yes", "no"), "Nothing here needs a yes or a no."),
    **dict.fromkeys(("save", "restore", "load"), "The program that you play it in keeps saves."),
}
_WITH_PEOPLE = {
    **dict.fromkeys(("tell", "say", "answer"), "Try TALK TO someone, or ASK them ABOUT something."),
    "show": "Try GIVE something TO someone.",
}


class Advice:
    def __init__(self, world: World, commands: Commands, scene: Scene) -> None:
        self._world, self._scene = world, scene
        self._phrases, self._uses = commands.phrases, commands.uses

    def respelled(self, words: Key) -> str | None:
        """The verb that the first word was meant for.

        One of the author's that takes no object may be a magic word, and is never offered.
        """
        if words[0] in ORDINARY or self._phrases.knows(words[0]):
            return None
        known = [
            word
            for word, verbs in self._phrases.first_words().items()
            if word in (*self._phrases.own_words, "exits", "inspect", "remove")
            and any(v in (*ASIDES, *STANDARD) or self._world.verbs[v].objects for v in verbs)
        ]
        return misspelt(words[0], known + ([] if words[1:] else list(COMPASS)))

    def on(self, words: Key) -> str:
        verb, phrases = words[0], self._phrases.starting(words[0])
        if not phrases:
            if self._scene.at_hand(words[:1]) and verb not in ORDINARY:
                return NO_VERB
            if verb in ORDINARY:
                return f"This game has no verb '{verb}'. {self._instead(words)}"
            return f"Sorry, I don't understand '{verb}'. {self._instead(words)}"
        if phrases == [(verb,)] or not any(SLOT in phrase for phrase in phrases):
            if self._phrases.readings((verb,)):
                return f"I understand that only as far as {verb.upper()}."
            return "Nothing happens."  # to `dial 5555`, where the world has `dial 1234`
        forms = [_spelled(phrase) for phrase in phrases if SLOT in phrase]
        return f"Sorry, I don't understand that. You can {', or '.join(forms)}."

    def _instead(self, words: Key) -> str:
        if near := self.respelled(words):
            return f"Did you mean {near.upper()}?"
        if advice := (_ADVICE | (_WITH_PEOPLE if self._scene.characters else {})).get(words[0]):
            return advice
        if any(map(self._uses.is_written, self._scene.at_hand(words[1:]))):
            return f"Try USE {' '.join(words[1:]).upper()}."
        if self._uses and self._world.verbs.keys() == STANDARD.keys():
            return f"Most things are done with USE. {_HELP}"
        return _HELP


def _spelled(phrase: Phrase) -> str:
    return " ".join("something" if word == SLOT else word.upper() for word in phrase)
