"""A running program, with its journal, its checkpoints and its saves."""
