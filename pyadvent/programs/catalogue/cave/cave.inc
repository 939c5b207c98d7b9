C  CAVE.INC: the names and the memory that the routines share.
C
C  A FORTRAN name has at most six letters.  Each routine begins with
C  IMPLICIT INTEGER, so every name stands for a whole number, one 36-bit
C  word, unless it is declared LOGICAL.

C  ----- What happens next (see the loop in MAIN.FOR) -----

      PARAMETER MOVING=1, SEEING=2, DYING=3, ASKING=4, DOING=5, AWAY=6

C  ----- Things, as the data file numbers them -----
C  TNT looks like a second rod.  STALK is the top of the plant, seen
C  from above its pit.  NOTROL stands in for the troll while he is
C  gone.  From GOLD on, all are treasures.

      PARAMETER KEYS=1, LAMP=2, GRATE=3, CAGE=4, ROD=5, TNT=6, STEPS=7,
     1  BIRD=8, DOOR=9, PILLOW=10, SNAKE=11, FISSUR=12, TABLET=13,
     2  CLAM=14, OYSTER=15, ISSUES=16, DWARF=17, KNIFE=18, FOOD=19,
     3  BOTTLE=20, WATER=21, OIL=22, MIRROR=23, PLANT=24, STALK=25,
     4  AXE=28, DRAGON=31, CHASM=32, TROLL=33, NOTROL=34, BEAR=35,
     5  SCRAWL=36, VENDOR=38, CELLS=39, GOLD=50, COINS=54, CHEST=55,
     6  EGGS=56, TRIDEN=57, VASE=58, EMERLD=59, PYRAMD=60, PEARL=61,
     7  RUG=62, CHAIN=64, THINGS=64

C  ----- Places -----
C  Rooms below INSIDE are out of doors; from DEEP on, dwarves roam.
C  Two more places are not rooms: LIMBO, and the player's HAND.

      PARAMETER HAND=-1, LIMBO=0, ROAD=1, HOUSE=3, INSIDE=9, DEEP=15,
     1  Y2=33, LAIR=114, NEEND=115, SWEND=116

C  ----- The traits of a room: one bit each, written in octal -----
C  No dwarf or pirate troubles a QUIET room.  A CHUTE only tells
C  what happened on the way, and sends the player straight on.

      PARAMETER LIT="1, OILY="2, WET="4, QUIET="10, CHUTE="2000

C  ----- The verbs that more than one routine must recognise -----

      PARAMETER VSAY=3, VLOCK=6, VTHROW=17, VFIND=19, VLIST=20

C  ----- The player -----
C  PHASE   what happens next
C  LOC     the player's location: a room
C  GOAL    where the player is going
C  LAST    the room before this one
C  SAFE    the room before that: a dead player's things are left there
C  BURDEN  how many things are carried
C  GROPED  it was dark when the last command was given
C  POWER   turns of light left in the lamp
C  WARNED  the player knows that the lamp is failing

      LOGICAL GROPED, WARNED, QUIT
      COMMON /PLAYER/ PHASE, LOC, GOAL, LAST, SAFE, BURDEN, GROPED,
     1  POWER, WARNED, TURNS, DEATHS, QUIT, SCORE

C  ----- The command -----
C  WORD    the word being obeyed: five characters, packed
C  WORD2   the word after it, or 0
C  MEANS   what the vocabulary says that WORD means
C  VERB    the verb so far, or 0
C  THING   the thing so far, or 0
C  STOCK   the message to give if the verb has nothing better to say
C  HALF    the command is unfinished: the next line goes on with it

      LOGICAL HALF
      COMMON /ORDER/ WORD, WORD2, MEANS, VERB, THING, STOCK, HALF

C  ----- The things -----
C  WHERE   the place of each.  A thing like the grate is in two rooms
C          at once: WHERE(GRATE+FAR) is the second
C  HOME    where each one starts
C  STATE   chooses its description: 0 is as first found, and a
C          negative state is a thing not noticed yet
C  STUCK   it cannot be picked up
C  FIRST   the first thing in each room, and AFTER each thing the next

      PARAMETER FAR=100
      LOGICAL STUCK
      COMMON /STUFF/ WHERE(164), HOME(164), STATE(64), STUCK(64),
     1  FIRST(0:140), AFTER(164)

C  ----- The rooms -----
C  VISITS  times seen; the long description comes once in EVERY visits

      COMMON /ROOMS/ TRAITS(0:140), VISITS(140), EVERY

C  ----- The story so far -----
C  ANGER   0 until the player goes deep, 1 until the first dwarf shows,
C          2 until the first knife; from 3 up the knives can hit
C  BLADE   the room where a knife just fell; -1 once that is explained
C  UNSEEN  treasures not found yet; LOST of them never can be
C  LEFT    turns until the cave's closing goes a stage further
C  SHUT    the exits are shut; CLOSED, the player is in the repository
C  RUSHED  the player has tried a shut exit
C  ENDING  points for the way in which the repository was left

      LOGICAL SHUT, CLOSED, RUSHED
      COMMON /STORY/ ANGER, BLADE, UNSEEN, LOST, LEFT, SHUT, CLOSED,
     1  RUSHED, ENDING, WESTS, LOOKS, SLAIN, CHANT, SUNG

C  ----- Questions: one-line functions, and two longer ones -----

      LOGICAL HELD, HERE, AT, HAS, DARK, AGREES, CHANCE

      HELD(T) = WHERE(T).EQ.HAND
      HERE(T) = WHERE(T).EQ.LOC .OR. WHERE(T).EQ.HAND
      AT(T) = WHERE(T).EQ.LOC .OR. WHERE(T+FAR).EQ.LOC
      HAS(R, TRAIT) = (TRAITS(R) .AND. TRAIT) .NE. 0
      DARK(R) = .NOT.HAS(R, LIT)
     1  .AND. (STATE(LAMP).EQ.0 .OR. .NOT.HERE(LAMP))
