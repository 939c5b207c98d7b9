"""Maps for the tests."""

from pyadvent.chisel import read_txt

HEADER = "define 1 room 1\ndefine 2 room 2\ndefine 3 room 3\ndefine s worldspawn\n"

TWO = f"""{HEADER}
##########
#1   #2  #
#    |   #
# s  |   #
##########
"""

# Every kind of door and thing, a concave room, a spur, a pillar, and a room within a room.
KEEP = """\
define amber colour 255 128 0
define tiles default texture floor textures/keep/tile_{%d,3-7}
define 1 room 1 default light mid [amber] [tiles] default texture wall textures/keep/oak
define 2 room 2 default ceil colour 0 0 64
define 3 room 3
define 4 room 4
define s worldspawn
define m monster monster_zombie_fat
define a ammo ammo_clip_small 12
define w weapon 3
define P plinth height 32 [a]
define C column [a]
define l light
define f light type floor colour 0 255 0
define c light type ceil
define n sound drip.ogg volume -4 wait 2
define b label bench
define S staircase west spiral anticlock leads up to 3
define D staircase spiral clockwise leads down to 1

####################
#1   l   #2    c   #
# s      .  ####   #
#   #  P .  #4 #   #
#        #  #w =   #
# C  #####  ####   #
#    #             #
#  S #  m   #      #
#    #  f   #   n  #
###--#########==####
#3                 #
#    b      D      #
#                  #
####################
"""


def drawn(grid, header=""):
    return read_txt(f"{HEADER}{header}\n{grid}")
