"""The preset dictionary with which format 2 is deflated. It may never change.

A link is too short for DEFLATE to learn much from it, so this holds what links usually say: the
header's keys, and Adventure's commands in both cases. What comes last is the cheapest to refer to.
"""

_VERBS = """help info brief hours suspend quit score inventory find say read eat drink rub break
wake feed fill pour wave throw toss attack kill open close unlock lock light blast"""
_MOTIONS = """road hill forest valley stream depression building house enter leave exit upstream
downstream forward onward back left right cobble debris canyon passage pit steps stairs hall crack
dome slab room secret bedquilt oriental cavern giant shell reservoir fork barren view floor hole
wall crawl climb jump cross over across xyzzy plugh plover y2 fee fie foe foo look on off yes no
north south east west up down in out ne nw se sw"""
_THINGS = """keys lamp grate cage rod bird pillow snake clam oyster magazine dwarf food bottle water
oil plant door axe dragon troll bear chain gold nugget diamonds silver jewelry coins chest eggs
trident vase emerald pyramid pearl rug spices"""
_HEADER = (
    '"files":[["","includes":{"manifest":{"engine":1},"disk":{"opened":{"extra":{"after":'
    '["deposit",null,["line","["reply","G"]\n["restart","'
    '{"program":"cave","edition":"","rules":"f66-2","clock":"1977-06-04T12:00:00.0","seed":'
    ',"digest":,"count":,"memory":{"64":,"128":,"192":,"256":},"checks":"'
)

_PAIRS = [f"{verb} {thing}" for verb in ("take", "drop", "get") for thing in _THINGS.split()]
_COMMANDS = "\n".join([*_VERBS.split(), *_PAIRS, *_MOTIONS.split(), ""])

DICTIONARY = f"{_COMMANDS.upper()}{_COMMANDS}{_HEADER}".encode()
