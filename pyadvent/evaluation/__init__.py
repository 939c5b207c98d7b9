"""`pyadvent eval`: an agent plays a suite of seeded games, and is scored. See docs/eval.md.

In the agent's process, which is a new one for each episode:

    worker     reads the episode, loads the agent and lets it play
    agents     finds an agent by name, and calls it in whichever form it has
    metering   the Env that the agent is given, which counts its steps and handicaps
    baselines  the agents that we ship

In the command's process:

    suite      games and seeds
    playing    plays a suite
    running    starts, watches and ends the workers
    records    replays what a worker reported, to score it
    links      an episode as an address of the page, and its notes as a tour
    summary    figures over the episodes of each game
    results    the output folder
    report     the HTML

`events` is all that passes from the one to the other.
"""
