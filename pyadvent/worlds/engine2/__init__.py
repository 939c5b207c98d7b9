"""Engine 2: a world as a FORTRAN 77 program that plays it as `worlds.turn` says.

fortran       puts the program together, and says which of the author's lines each line is for
story         the world's rules and texts, as statements
tables        the world as the game begins, as DATA
engine.for    the routines that every world shares
vocabulary    the words that the program reads
constants     names for the numbers of rooms, items and the rest
declarations  the COMMON blocks, and what each routine needs declared
cards         the columns of a line of FORTRAN

A save holds the world file, and is replayed on what those make of it. So their output never changes
once it is released. These only look at a game, and may change:

notes         what the program's names and numbers mean, for the inspector
memory        a live game, in the terms of the model
"""
