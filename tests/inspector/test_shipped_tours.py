"""What our tours say is so.

For each moment: a piece of its statement, and FORTRAN that holds the numbers of its caption.
"""

import re
from functools import cache

import pytest

import pyadvent
from pyadvent.inspector import Inspector, tours
from pyadvent.inspector.tours import model, shipped
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue

FACTS = {
    "parser": [
        ("ACCEPT", "A(1).EQ.'LIGHT' .AND. LOC.EQ.HOUSE .AND. STATE(LAMP).EQ.1"),
        ("DO 20", "A(1).EQ.'XYZZY' .AND. A(1).EQ.\"542633255262"),
        ("BITS =", 'I.EQ.2 .AND. (PACKED.AND.MASK(I)).EQ.89*"20000000'),
        ("CODE(I) =", "BITS/LOWBIT(I).EQ.89"),
        (".OR. CODE", 'CODE.EQ.89 .AND. "200.EQ.128'),
        ("IF (KNOWN(SLOTOF)", "KNOWN(SLOTOF).EQ.'XYZZY'"),
        ("GOTO (30", "MEANS.EQ.62"),
        ("LOC = GOAL", "LOC.EQ.3 .AND. GOAL.EQ.11 .AND. MEANS.EQ.62"),
        ("TYPE 100", "TEXT(TEXTAT(L)).EQ.'YOU A'"),
        ("ACCEPT", "LOC.EQ.11"),
    ],
    "darkness": [
        (".NOT.BLIND", "BLIND .AND. WHERE(LAMP).EQ.HOUSE .AND. .NOT.HAS(LOC, LIT)"),
        ("PIT .AND. GROPED", ".NOT.GROPED"),
        ("CHANCE(35)", "SEED.EQ.519225 .AND. MOD(SEED*1021, 2**20).EQ.597845"),
        ("RETURN", "SEED.EQ.597845 .AND. SEED*100/2**20.EQ.57 .AND. ROLL.EQ.57 .AND. ROLL.GE.35"),
        ("GOTO 30", "PIT .AND. GROPED .AND. SEED*100/2**20.EQ.21"),
        ("ACCEPT", "PHASE.EQ.DYING"),
        ("ACCEPT", "INT(1/(1-35/100.)**10).EQ.74"),
    ],
    "dwarves": [
        ("ANGER = 1", "LOC.EQ.15 .AND. DEEP.EQ.15 .AND. ANGER.EQ.0"),
        ("CALL AMBUSH", ".NOT.CALM .AND. ANGER.EQ.1"),
        ("DROOM(D) =", "D.EQ.1 .AND. FROM.EQ.HOME(GOLD) .AND. N.EQ.1 .AND. CHOICE(1).EQ.LOC"),
        ("DLAST(D).NE.LOC", "D.EQ.1 .AND. CHASE(D) .AND. DLAST(D).EQ.18 .AND. DROOM(D).EQ.LOC"),
        ("ROLL(1000).LT.95*(ANGER-2)", "D.EQ.1 .AND. ANGER.EQ.2 .AND. 95*(ANGER-2).EQ.0"),
        ("ROLL(1000)", "ANGER.EQ.3 .AND. 1000*MOD(SEED*1021, 2**20)/2**20.EQ.21"),
        ("ACCEPT", "PHASE.EQ.DYING .AND. ANGER.EQ.3"),
        ("ACCEPT", "WHERE(AXE).EQ.19"),
    ],
    "score": [
        ("ACCEPT", "SCORE.EQ.0 .AND. WHERE(52).EQ.HOUSE"),
        ("DO 10", "SCORE.EQ.32 .AND. DEATHS.EQ.0 .AND. THINGS-GOLD+1.EQ.15"),
        ("SCORE + 2", "T.EQ.52 .AND. STATE(T).EQ.0 .AND. STATE(T+1).EQ.-1"),
        ("SCORE + WORTH", "T.EQ.52 .AND. WHERE(T).EQ.3 .AND. WORTH.EQ.10"),
        ("SCORE + 25", "SCORE.EQ.44 .AND. ANGER.GT.0"),
        ("ACCEPT", "SCORE.EQ.69 .AND. UNSEEN.EQ.14"),
    ],
    "packed-text": [
        ("ACCEPT", "WORD.EQ.0"),
        ("IF (WORD .EQ.", "WORD.EQ.'CAVE '"),
        ("DO 20", "WORD.EQ.-32473660096"),
        ("CODE(N) =", '(MOVED.AND."177).EQ.86 .AND. 36-7*N.EQ.15'),
        ("CALL SHIFT(CODE(N)", "CODE(N).EQ.86"),
        ("TYPE 21", 'LETTER(3).EQ."530000000000'),
        ("ACCEPT", "CODE(1).EQ.67 .AND. CODE(5).EQ.32"),
    ],
    "crowther": [
        ("ACCEPT", "LOC.EQ.3"),
        ("TWOW=0", "A(1).EQ.'GET L' .AND. A(2).EQ.'AMP'"),
        (".XOR.", 'K.EQ.4 .AND. ((A(J).XOR."201004020100).AND.MASK1).EQ.0'),
        ("IF(J.EQ.1) B=", "B.EQ.'GET L'"),
        ("*2 + J", "DIST.EQ.28 .AND. I.EQ.28"),
        ("C=(XX", "(XX.AND.MASK)+(YY.AND.(-2-MASK)).EQ.'LAMP'"),
        ("ATAB(I).EQ.A", "ATAB(I).EQ.'GET'"),
        ("GOTO (5014", "KTAB(I).EQ.2001"),
        ("TYPE 998", "IT.EQ.54"),
        ("ACCEPT", "IPLACE(2).EQ.-1"),
    ],
    "main-loop": [
        ("TURNS=TURNS+1", "WD1.EQ.'IN' .AND. LOC.EQ.1"),
        ("LIMIT=LIMIT-1", "LIMIT.EQ.330 .AND. PROP(LAMP).EQ.0"),
        ("GOTO (8,", "I.EQ.19 .AND. KQ.EQ.1"),
        ("LL=LL/1000", "LL.EQ.3019"),
        ("LOC=NEWLOC", "LOC.EQ.1 .AND. NEWLOC.EQ.3"),
        ("SPEAK(KK)", "ABB(LOC).EQ.0 .AND. KK.EQ.LTEXT(LOC)"),
        ("GOTO(9010,", "VERB.EQ.1 .AND. OBJ.EQ.LAMP"),
        ("ACCEPT", "PLACE(2).EQ.-1"),
    ],
    "crowther-to-woods": [
        ("ACCEPT", "LOC.EQ.3 .AND. A(1).EQ.'GET L'"),
        ("7*(I-6)", "I.EQ.4 .AND. K.EQ.5 .AND. A(2).EQ.'AMP'"),
        ("GOTO 4", "(C.XOR.'L AMP').EQ.32*2**22"),
        ("GOTO 4", "C.EQ.'LAMP'"),
        ("DTRAV(I*2+IDWARF", "IDWARF.EQ.5 .AND. DTRAV(15).NE.0 .AND. DTRAV(16).EQ.0"),
        ("DLOC(I)=TK(J)", "DLOC(I).EQ.27 .AND. TK(J).EQ.41"),
        ("ACCEPT", "TALLY.EQ.15"),
    ],
}


@cache
def played(name):
    if any(catalogue.entry(program).missing for program in shipped.programs_of(name)):
        pytest.skip("the historic programs have not been imported")
    return complete(shipped.playing(name))


def test_the_list_has_every_tour():
    assert [entry["name"] for entry in shipped.entries()] == list(FACTS)
    with pytest.raises(pyadvent.Error, match="no tour named 'nosuch'"):
        complete(shipped.playing("nosuch"))


@pytest.mark.parametrize("name", FACTS)
def test_each_moment_is_at_its_statement_with_the_values_that_it_cites(name):
    tour = tours.read(tours.link(played(name)))  # as anyone's would travel
    assert tour == played(name)
    inspectors = [Inspector(pyadvent.restore(game)) for game in tour["games"]]
    for moment, (statement, fact) in zip(tour["moments"], FACTS[name], strict=True):
        inspector = inspectors[moment["game"]]
        complete(model.going_to(inspector, moment))
        assert statement in inspector.location.text, moment["heading"]
        assert inspector.value(fact).value == ".TRUE.", moment["heading"]
        # A caption's code is in the program, or was typed.
        known = "".join(inspector.listing.files.values()) + repr(inspector.job.turns[:]).upper()
        for name_cited in re.findall(r"`([A-Z]{3,6})`", moment["caption"]):
            assert name_cited in known or name_cited in ("NORTH", "AMP"), moment["heading"]


@pytest.mark.parametrize(
    ("name", "at", "line", "statement", "share"),
    [
        ("darkness", 6, "YOU FELL INTO A PIT", "PIT .AND. GROPED", 0.35),
        ("dwarves", 7, "IT GETS YOU", "ROLL(1000)", 0.1),
    ],
)
def test_the_reasons_and_odds_are_as_cited(name, at, line, statement, share):
    tour = played(name)
    inspector, (turn, offset) = tours.visit(tour, at), tour["moments"][at]["why"]
    assert inspector.job.turns[turn].output[offset:].startswith(line)
    assert any(statement in reason.location.text for reason in inspector.why(turn, offset)[:3])
    odds = inspector.odds(turn)
    assert sum(odds[reply] for reply in odds if line in reply) == pytest.approx(share, abs=0.025)


def test_what_is_said_of_the_programs_of_1977(historic):
    early, late, woods = map(historic, ["crowther-03-11", "crowther-03-23", "woods"])
    lines = [program.sources[0][1].rstrip("\n").split("\n") for program in (early, late, woods)]
    changed = [(old, new) for old, new in zip(lines[0], lines[1], strict=False) if old != new]
    assert [old.replace("(I-", "(K-") == new for old, new in changed] == [True]
    assert "SUBROUTINE SHIFT" in "".join(lines[1][len(lines[0]) :])
    assert (len(lines[1]), len(lines[2])) == (746, 2948)
    job = tours.visit(played("crowther-to-woods"), 0).job
    assert job.output.startswith("I DON'T KNOW THAT WORD")
    assert "END OF ROAD" in job.send("GO OUT")
