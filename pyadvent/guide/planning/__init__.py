"""The next command, and whether full marks can still be had. docs/planning.md has the method.

| Module       | Its job                                                          |
|--------------|------------------------------------------------------------------|
| `terms`      | Spells out the data's conditions as FORTRAN, and evaluates them  |
| `knowledge`  | Reads goals.toml: things, gates, goals and losses                |
| `routes`     | The shortest ways between rooms, as the gates now stand          |
| `state`      | Reads one state of a game through those three                    |
| `strategy`   | Works back from a goal to the one thing to do now                |
| `lookahead`  | Tries that on a copy, and waits out bad luck                     |
| `losses`     | Proves that full marks are out of reach                          |
"""

from pyadvent.guide.planning.losses import Loss
from pyadvent.guide.planning.planner import Planner, Step

__all__ = ["Loss", "Planner", "Step"]
