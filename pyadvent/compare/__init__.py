"""What differs between two programs: in their sources, in their data, and in play.

alignment  which lines of two texts are the same
texts      what counts as the same line, and the changes between two files
files      which file of one program goes with which of the other
play       the same commands on both
replies    the words that differ between two replies
recording  a game of a world, as a script for its file
"""
