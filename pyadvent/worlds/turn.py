"""How a world is played. The FORTRAN and the solver both follow this, step for step.

The state
    The player's room. Each item's place or holder, and its states. Each exit's barrier. The flags,
    which start clear, and the counters. Which rooms, items and Scores have paid their points, and
    which `once` rules have run. The dice. Not the count of turns, which nothing reads.

Words
    shows     A holder shows what it holds if it is a supporter, or a container that is open or
              has no `opens`. An item that spills never does.
    outermost From an item, step to its holder for as long as it has one that shows.
    lies in   An item lies in the room that is the place of its outermost. A door lies in both of
              its rooms.
    held      The place of its outermost is CARRIED or WORN.
    present   It is held, or lies in the player's room; and nothing on the way from it to its
              outermost, both included, is hidden.
    dark      The room's `dark` holds, and no item that is lit is present.
    at hand   It is present; and it is not dark, or the item is held or is a door.

To move an item
    It gets the place, and has no holder. What it holds goes with it. If the place is CARRIED or
    WORN, it is no longer hidden, and pays its points if it has not yet. To put it in a holder gives
    it the place NOWHERE, and pays nothing.
To spill an item
    What is directly in it is moved to its own place if that is a room, and else to the player's.
To arrive
    The player is in the room, which pays its points if it has not yet. If the room has an ending,
    its text is printed and the game ends. Otherwise it is described, and an arrival is pending.
To settle
    While an arrival is pending, at most MAX_ARRIVALS times: it is no longer pending, and the
    `entering` rules run. Then none is pending.
To run the rules of a moment
    Each is tried in the order of `World.rules`. It fits if the action agrees with one of its
    `actions` and none of its `exceptions` (for before, instead and after); and it is not a `once`
    that has run; and its guards hold, which are tested in order until one fails. Its effects then
    run in order. All that fit run, each tested as its turn comes, with two exceptions. Of the
    `instead` rules only the first does. The `entering` rules stop after one that leaves an arrival
    pending. Whatever ends the game ends it at once.

The start
    1. The dice are seeded, if the world `has_chance`. The intro is printed.
    2. The player arrives in the start room. 3. The `start` rules run. 4. Settle.

A turn
    1. DOORS, SCORE, HELP and QUIT are answered, and that is all. AGAIN is the last command again.
    2. If an item that the command names is not at hand, that is said, and that is all.
    3. The command's action is done. There are four special cases:
       - LOCK or UNLOCK with no second object gets the item's key for one, if that is held.
       - OPEN of a locked item whose key is held first does UNLOCK with that key. It goes on to OPEN
         only if the item is then unlocked and at hand, and no arrival is pending.
       - TAKE ALL does TAKE for each item in order that, as its turn comes, has the player's room
         for its own place, is at hand and is not fixed.
       - DROP ALL does DROP for each whose own place, as its turn comes, is CARRIED.
       Both stop when an arrival is pending.
    4. Settle. 5. The `turn` rules run, even if the action was refused. 6. Settle.

An action
    1. The `before` rules run. If an arrival is then pending, or an item of the action is no longer
       at hand, that is all.
    2. The `instead` rules are tried. If one runs, that is all.
    3. The verb does what is listed below, or is refused and changes nothing.
    4. Unless it was refused, the `after` rules run. After GO, the player is in the new room.

    verb        is refused unless                     and then
    go          there is such an exit; its barrier    the `leaving` rules run; a PANEL becomes NONE
                is not SHUT or SECRET; its door, if   at both ends; the player arrives
                any, is open and not hidden
    look                                              describes the room, or says its `dark_text`
    inventory, wait
    search      it is not dark                        the room's PANELs become NONE at both ends
    take        its own place is not CARRIED or       if it is deadly the game is lost; otherwise it
                WORN; it is not fixed                 is moved to CARRIED
    drop        it is held; it is not fixed, or its   it is moved here; if fragile, it is broken
                own place is CARRIED
    examine     it is not dark                        says its text unless it is broken, and lists
                                                      what it shows
    open        it opens; is not open or locked       as the effect Open
    close       it opens, and is open                 it is not open
    unlock      it is locked; the other is its key,   it is not locked
                and is held
    lock        it is not locked or open; the other   it is locked
                is its key, and is held
    wear        it is wearable, held and not WORN     it is moved to WORN
    take off    its own place is WORN; not fixed      it is moved to CARRIED
    eat         it is edible and held                 it is moved to NOWHERE
    light       it is a `light`, and not lit          it is lit; if that ends the dark, the room is
                                                      described
    extinguish  it is a `light`, and lit              it is not lit
    put in      it is held, and not fixed; the other  it is put there
                is a container that shows, and is
                not it, in it at any depth, or
                already its holder
    put on      likewise, for a supporter             it is put there
    give, talk, ask, use: always refused. An ASK about what is no topic has 0 for its other.
    An author's verb is never refused: it says its `reply`.

The dice
    One number, from 1 to DICE - 1. It is seeded with 1 + INT((DICE - 1) * RAN(0)), the program's
    only call of RAN. There are few such numbers so that a solver can try every state.
"""

MAX_ARRIVALS = 10  # rooms that send the player to each other must stop somewhere
DICE = 1021  # a prime
MULTIPLIER = 65  # a primitive root of it, so the dice pass through every number


def roll(dice: int, sides: int) -> tuple[int, int]:
    """The dice after a roll, and what was rolled: from 0 to sides - 1."""
    dice = dice * MULTIPLIER % DICE
    return dice, (dice - 1) * sides // (DICE - 1)
