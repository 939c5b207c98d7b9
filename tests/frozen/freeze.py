"""Record the shipped programs as released: `python -m tests.frozen.freeze`.

It adds games for each edition and row of the rules that has none, and changes no earlier one.
"""

import json
from pathlib import Path

import pyadvent
from pyadvent.job.autosave import Autosave
from pyadvent.programs import catalogue
from tests.job.games import CLOCK, address, inputs, memory_digest, play, toy
from tests.worlds.test_rules import HOUSE

FOLDER = Path(__file__).parent
RECORD = FOLDER / "released.json"
ANY_LINES = ["no", "look", "5", "take shovel", "n", "12", "in", "get lamp", "3", "inventory", "e"]
LOGGER = """\
      OPEN(UNIT=2,FILE='D.DAT',STATUS='NEW',ERR=1)
      STOP
1     ACCEPT 2,NAME
2     FORMAT(A5)
      OPEN(UNIT=1,FILE=NAME,POSITION='APPEND')
      WRITE(1,2)NAME
      CLOSE(UNIT=1)
      CALL IFILE(1,NAME)
3     READ(1,2,END=1,ERR=1)WORD
      TYPE 4,WORD
4     FORMAT(1X,A5)
      GO TO 3
      END
"""
# Under f40 the index ends on 3 and the power is 64.
COUNTER = """\
1     ACCEPT 2,N
2     FORMAT(I)
      DO 3 I=1,N
3     X=X+0.1*I
      K=2**3**2
      TYPE 4,I,K,X
4     FORMAT(2I5,F12.8)
      GO TO 1
      END
"""
SPELLER = """\
      CHARACTER*12 LINE, KEPT(0:2)*7
      COMMON /WORDS/ KEPT, N
      OPEN (2, FILE='kept-words.dat', ACCESS='DIRECT', RECL=4)
      DO WHILE (.TRUE.)
        READ (*, '(A)') LINE
        IF (LINE .EQ. 'back') THEN
          READ (2, REC=1) LINE
        ELSE
          CALL KEEP(LINE(2:) // '!', N)
          WRITE (2, REC=N) LINE
        END IF
        PRINT *, KEPT, LINE, N
      END DO
      END
      SUBROUTINE KEEP(TEXT, COUNT)
      CHARACTER TEXT*(*), KEPT(0:2)*7
      INTEGER COUNT
      COMMON /WORDS/ KEPT, N
      COUNT = COUNT + 1
      DO 1 I = 2, N
    1 KEPT(MOD(I, 3))(7:) = CHAR(48 + I)
      WRITE (KEPT(MOD(N, 3))(:6), '(I2.2, A4)') N, TEXT
      END
"""
TOURS = {
    "cave": "woods-win",
    "woods": "woods-win",
    "crowther": "crowther-tour",
    "dungeon": "dungeon-house",
}


def released():
    return json.loads(RECORD.read_text()) if RECORD.exists() else {}


def data_of(frozen):
    return frozen.get("link") or (FOLDER / frozen["file"]).read_bytes()


def facts(job):
    """What a later version must find again. The paper is in the save's own digest."""
    found = {"turn": job.turn, "count": job.machine.count, "memory": memory_digest(job)}
    annotations = [list(each) for each in job.annotations]
    return found | {"annotations": annotations} if annotations else found


def catalogue_game(name):
    job = pyadvent.start(name, clock=CLOCK)
    for line in inputs(TOURS[name]) if name in TOURS else ANY_LINES:
        try:
            job.send(line)
        except pyadvent.Error:
            continue
    return job


def toy_game():
    """Every kind of event, as an autosave with an undo in it, that ends in mid-turn."""
    job = pyadvent.start(toy(), seed=1977)
    job.interpreter = lambda line, _: "ADD" if line == "one more" else line
    autosave, data = Autosave(job), b""
    lines = ["y", "one more", "roll", "[", "", "pause", "g", "add"]
    for action in [
        *(lambda line=line: job.send(line) for line in lines),
        job.undo,
        lambda: job.set_clock("1977-06-05T09:00"),
        lambda: (job.send("ask"), job.end_input(), job.send("quit"), job.restart()),
        lambda: (job.send("time"), job.begin("work"), job.step(100)),
        lambda: (job.deposit(address(job, "TOTAL"), -5), job.step(3000)),
    ]:
        action()
        data += autosave.take()
    return job, data


def logger():
    disk = {"A.DAT": b"apple\r\n\0\xff\r\n", "B.DAT": b"berry\r\n", "C.DAT": b"cocoa\r\n"}
    disk["D.DAT"] = b"only tested for"
    return pyadvent.Program("logger", [("logger.for", LOGGER)], disk)


def files_game():
    """An autosave with files on its disk, one of which only an undone turn opened."""
    job = play(logger())
    autosave, data = Autosave(job), b""
    for action in (lambda: job.send("A"), lambda: job.send("B"), job.undo, lambda: job.send("C")):
        action()
        data += autosave.take()
    return job, data


def disk_game():
    """One frame with several files, which were not opened in the order of their names."""
    job = play(logger(), "C", "A", "B")
    return job, job.save()


def world_game():
    job = play(pyadvent.Program("house", [("house.world", HOUSE)]), "open the box", "look")
    return job, job.save()


def f40_game():
    job = play(pyadvent.Program("counter", [("counter.for", COUNTER)]).in_dialect("f40"), "3", "9")
    return job, job.save()


def f77_game():
    job = play(pyadvent.Program("speller", [("speller.f", SPELLER)]), "Apple", "berry", "back")
    return job, job.save()


def annotated_game():
    """Annotations in the first frame, and in one that was appended."""
    job = play("cave", "no", "in")
    job.annotate("map", "3", "Keys were here")
    autosave = Autosave(job)
    data = autosave.take()
    job.annotate("map", "1", "Caf\N{LATIN SMALL LETTER E WITH ACUTE} <b>")
    return job, data + autosave.take()


def main():
    record = released()
    for entry in catalogue.entries():
        job = catalogue_game(entry.name)
        key = f"{entry.name} {entry.edition} {job.program.rules.name}"
        record.setdefault(key, {"link": job.link(), **facts(job)})
    games = {
        "toy": toy_game,
        "files": files_game,
        "disk": disk_game,
        "world": world_game,
        "counter": f40_game,
        "speller": f77_game,
        "annotated": annotated_game,
    }
    for name, game in games.items():
        job, data = game()
        key = f"{name}-{job.program.rules.name}"
        if key not in record:
            (FOLDER / f"{key}.pyadvent").write_bytes(data)
            record[key] = {"file": f"{key}.pyadvent", **facts(job)}
    RECORD.write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main()
