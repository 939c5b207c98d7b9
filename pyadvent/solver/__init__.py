"""Wins a world, or proves that it can't be won.

It plays the world's model in Python. The dice are part of a state, so a game has no chance left in
it once its seed is known. For each goal it leaves out what cannot bear on it, and works out what
could happen if nothing were ever undone. If the goal is out of reach even so, that is a proof.
Otherwise three searches take turns: a greedy one, an exhaustive one, and an exhaustive one of a
coarser game. Every answer is played on the compiled program before it is given.

| Module                      | Its job                                                     |
|-----------------------------|-------------------------------------------------------------|
| `state`, `actions`          | A game's variables, and the player's commands               |
| `game`, `code`              | Plays a turn, much faster than the FORTRAN                  |
| `program`                   | Reads a state from the FORTRAN, and checks answers on it    |
| `variables`, `relevance`    | Leaves out what cannot bear on a goal                       |
| `graph`, `facts`, `relaxed` | What could happen if nothing were undone: proofs, and leads |
| `greedy`                    | Follows those leads to a way                                |
| `exhaustive`, `abstraction` | Proofs by trying every state, of the game or a coarser one  |
| `problem`, `limits`         | Races those searches for one goal                           |
| `dead_ends`, `points`       | The questions after the win                                 |
| `inquiry`, `report`         | Asks them all, and words the answers                        |
| `scripts`                   | Plays the author's own tests                                |
"""

from pyadvent.solver.inquiry import solve, solving
from pyadvent.solver.limits import Limits
from pyadvent.solver.report import Finding, Report
from pyadvent.solver.scripts import checking_scripts

__all__ = ["Finding", "Limits", "Report", "checking_scripts", "solve", "solving"]
