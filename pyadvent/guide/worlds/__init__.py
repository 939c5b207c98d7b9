"""The guide in a world, where the solver takes the place of written goals and proofs.

| Module    | Its job                                                                  |
|-----------|--------------------------------------------------------------------------|
| `plans`   | The best way on from a state, or a proof that there is none              |
| `wording` | A nudge, a clue and an answer for a way's first step, naming what is seen |
| `planner` | Reads the job, and answers the Guide                                     |
"""

from pyadvent.guide.worlds.planner import WorldPlanner

__all__ = ["WorldPlanner"]
