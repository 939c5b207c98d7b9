"""The guide: hints, the next command, progress and whether a game can still be won."""
