"""What the page, the terminal and SMS make of a player's line, before `Job.send` gets it.

reading     a line → the next step: a command for the program, or a word of the shell such as UNDO
vocabulary  the words of the shell, which give way to the program's
questions   whether the program has asked something
splitting   `take lamp and keys. go west` → three commands
everything  TAKE ALL and DROP ALL
replies     HINT, EXITS and MAP as text
menus       the commands that a tap can make: `lens_menus` for any game, `world_menus` for a world

Ordinary play imports only the first three.
"""
