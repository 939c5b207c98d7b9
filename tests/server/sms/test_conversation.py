import re

import pytest

from pyadvent.job import saves
from pyadvent.job.restoring import restore
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program
from pyadvent_server.sms import conversation, texts
from pyadvent_server.sms.conversation import NOT_PLAYED, OVER, SUSPENDED, Conversation, Game
from pyadvent_server.sms.handler import FORGOTTEN
from pyadvent_server.sms.words import HELP, OPT_IN, OPT_OUT
from tests.server.sms.texting import CLOCK

RESERVED = re.compile(rf"\b({'|'.join(OPT_OUT | OPT_IN | HELP)})\b", re.IGNORECASE)
TRICKY = """\
   10 ACCEPT 11, N
   11 FORMAT(I)
   20 IF (N .EQ. 1) GO TO 20
      IF (N .EQ. 2) CALL FAULT(N)
      IF (N .EQ. 3) PAUSE 'RESTING'
      DO 30 I = 1, N
   30 IF (N .GT. 2) TYPE 31, I
   31 FORMAT(' LINE', I5)
      GO TO 10
      END
      SUBROUTINE FAULT(N)
      DIMENSION K(1)
      K(N * 1000000) = 0
      END
"""


class Player:
    def __init__(self, program="cave", *lines):
        program = catalogue.load(program) if isinstance(program, str) else program
        self.conversation = Conversation(program, CLOCK)
        self.welcome, self.game = self.conversation.answer(None, "reset")
        for line in lines:
            self.send(line)

    def send(self, body):
        reply, changed = self.conversation.answer(self.game, body)
        self.game = changed or self.game
        return reply

    @property
    def lines(self):
        return [turn.event.text for turn in saves.read(self.game.save).turns[1:]]


@pytest.fixture
def tricky():
    return Player(Program("tricky", [("tricky.for", TRICKY)]), "0")


def test_the_welcome_is_two_segments_and_names_the_commands():
    welcome = Player().welcome
    assert welcome.endswith("WELCOME TO ADVENTURE!! WOULD YOU LIKE INSTRUCTIONS?")
    assert len(welcome) <= 2 * 153
    for word in ("UNDO", "RESET", "LINK", "FORGET", "HINT", "GUIDE", "ABOUT", "GIVEUP", "MENU"):
        assert word in welcome
    assert "GIVEUP" not in Player("nim").welcome


def test_no_text_of_ours_suggests_a_word_that_twilio_reserves():
    ours = [text for name, text in vars(conversation).items() if name.isupper()]
    garden = Player("garden")
    ours += [FORGOTTEN, Player().welcome, garden.welcome]
    ours += map(garden.send, ["guide", "qiut", "blorb", "type", "reset", "undo", "menu", "help"])
    assert [text for text in ours if isinstance(text, str) and RESERVED.search(text)] == []


def test_the_games_own_text_offers_the_stand_ins():
    player = Player()
    instructions = player.send("Yes")
    assert 'TYPE "GUIDE"' in instructions
    assert 'TYPE "ABOUT"' in instructions
    assert 'SAY "GIVEUP"' in player.send("about")
    player.send("Guide")
    player.send("Give up.")
    player.send("N")
    player.send("type reset")
    assert player.lines == ["Yes", "INFO", "HELP", "QUIT", "N", "reset"]


def test_lines_are_tidied():
    player = Player("cave", " n\u00f3\r\n", "\u201cin\u201d")
    assert player.lines == ["no", "IN"]


def test_what_costs_no_turn():
    player = Player("cave", "n")
    assert player.send("").startswith("YOU ARE STANDING")  # A picture comes with no text.
    assert player.send("HELP") == player.send("info") == player.send("menu")
    assert "one line at a time" in player.send("in\nget lamp")
    assert "The teletype takes 132" in player.send("x" * 1600)
    assert player.lines == ["n"]


def test_a_message_may_have_several_commands_and_words_of_the_shell():
    player = Player("cave", "No thanks")
    reply = player.send("In. Take lamp and keys. Undo.")
    assert reply.endswith("> Take lamp\nOK\n> take keys\nOK\n(Taken back.)\nOK")
    before = player.game
    assert "End of road: FOREST" in player.send("map")
    assert "End of road" in player.send("Exits")
    player.send("type take all")
    assert player.lines == ["NO", "In", "Take lamp", "take all"]
    assert "WELCOME" in player.send("undo. restart")
    player.send("undo")
    assert saves.read(player.game.save).turns == saves.read(before.save).turns


def test_each_hint_goes_a_rung_further_and_costs_no_turn():
    player = Player("cave", "n")
    for rung in ("Nudge:", "Clue:", "Answer:", "Next command:"):
        assert rung in player.send("Hint.")
    assert "Score: 32" in player.send("hint progress")
    assert player.lines == ["n"]


def test_the_shells_words_know_what_earlier_texts_were_told():
    player = Player("cave", "n", "in", "take lamp", "out", "s", "s", "s", "look")
    assert "the keys (last seen: Inside building)" in [player.send("hint") for _ in range(3)][-1]
    for line in ("score", "n", "g", "y"):
        player.send(line)
    assert player.lines[-4:] == ["score", "n", "score", "y"]
    assert player.send("hint back").endswith(".)\n" + Player("cave", "n").send("score"))


def test_a_long_text_plays_no_command_whose_reply_would_be_cut_off():
    player = Player("cave", "n")
    reply = player.send("l." * 60)
    assert reply.endswith("l; l.)")
    assert reply.count("> l\n") == len(player.lines) - 1 < 15


def test_even_a_word_of_the_shell_resumes_a_suspended_game():
    assert "END OF ROAD" in Player("cave", "n", "suspend", "y").send("hint")


def test_undo_takes_back_turns_and_a_reset():
    player = Player("cave", "n", "in", "get lamp")
    assert "SHINY BRASS LAMP" in player.send("Undo")
    assert "WELCOME" in player.send("RESET")
    player.send("reset")
    assert player.lines == []
    assert "WELL HOUSE" in player.send("undo")
    assert player.lines == ["n", "in"]
    assert [player.send("undo") for _ in range(3)][-1] == "There is nothing to undo."


def test_any_text_goes_on_after_suspend():
    player = Player("cave", "n", "in", "get lamp", "suspend")
    assert player.send("y").endswith(SUSPENDED)
    assert "INSIDE BUILDING" in player.send("hello again")
    assert "LANTERN" in player.send("inventory")


def test_opting_in_does_not_resume_a_suspended_game():
    player = Player("cave", "n", "suspend", "y")
    before = player.game
    assert SUSPENDED in player.send("START")
    assert player.game == before


def test_the_end_says_how_to_go_on():
    player = Player("cave", "n", "giveup")
    assert player.send("y").endswith(OVER)
    assert player.send("in") == OVER
    assert "QUIT NOW?" in player.send("undo")


def test_a_pause_says_how_to_go_on(tricky):
    assert "G TO CONTINUE" in tricky.send("3")
    assert tricky.send("g") == "LINE 1\nLINE 2\nLINE 3"


@pytest.mark.parametrize(
    ("line", "cause"), [("1", "ran for too long"), ("2", "fail"), ("99999", "ran for too long")]
)
def test_a_line_that_goes_wrong_loses_nothing(tricky, line, cause):
    before = tricky.game
    reply = tricky.send(line)
    assert cause in reply
    assert reply.endswith(NOT_PLAYED)
    assert tricky.game == before
    assert tricky.send("4").endswith("LINE 4")


def test_no_reply_is_empty_or_more_than_three_messages(tricky):
    assert tricky.send("0") == "(Nothing was printed.)"
    messages = texts.split(tricky.send("2000"))
    assert len(messages) == 3
    assert messages[-1].endswith("(LINK shows the rest.)")


def test_a_game_that_cannot_be_opened_is_kept():
    player = Player("cave", "n")
    gone = saves.read(player.game.save)._replace(program=saves.Edition("cave", "0" * 16))
    player.game = before = Game(saves.write(gone))
    assert "cannot be opened" in player.send("in")
    assert player.game == before
    player.send("reset")
    assert player.game.earlier == before.save


def test_a_game_that_replays_differently_says_so_and_keeps_the_original():
    player = Player("cave", "n")
    original = saves.write(saves.read(player.game.save)._replace(digest=1))
    player.game = Game(original)
    assert "does not replay quite" in player.send("in")
    assert player.game.earlier == original
    assert "WELL HOUSE" in player.send("in")


def test_each_new_game_has_its_own_luck():
    talk = Conversation(catalogue.load("cave"))
    assert len({restore(talk.answer(None, "hi").game.save).clock for _ in range(3)}) > 1


def test_crowthers_instructions_offer_the_stand_in(historic):
    assert "TYPE GUIDE" in Player(historic("crowther")).send("y")
