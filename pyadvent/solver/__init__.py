"""Wins a world, or proves that it can't be won. docs/solver.md has the method.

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
from pyadvent.solver.report import Finding, Progress, Report
from pyadvent.solver.scripts import checking_scripts

__all__ = ["Finding", "Limits", "Progress", "Report", "checking_scripts", "solve", "solving"]
