"""Plain English: a sentence as typed → the command that a program reads.

words       articles, directions, pronouns, and the nearest word to a misspelt one
grammar     a line → its verb and its other words
vocabulary  what words mean in a cave
answers     what a translation gives back
caves       the translation for the caves; a world's is `pyadvent.worlds.english`
sentences   the part of that which needs the grammar
"""
