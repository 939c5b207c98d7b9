C  COLOSSAL CAVE, in FORTRAN IV for the PDP-10.
C
C  The game is Will Crowther's and Don Woods's Adventure of 1977, and
C  its rooms, words and messages come from their file ADVENT.DAT.  This
C  program is a new one, written to be read.  It keeps Woods's rules,
C  down to each throw of the dice.
C
C  New to FORTRAN?  A line that starts with C is a comment, and so is
C  whatever follows a "!".  A number at the left is a label, for GOTO,
C  DO or TYPE to refer to.  A digit in column 6 continues the line
C  above.  .EQ. .NE. .LT. .LE. .GT. .GE. compare, and "177 is octal.
C  CALL SAY(54) prints message 54 from section 6 of the data file.
C
C    CAVE.INC     the names and variables that all routines share
C    WORDS.FOR    from typed characters to words; printing
C    COMMAND.FOR  from words to a verb and a thing
C    TRAVEL.FOR   going from room to room, and looking around
C    OBJECTS.FOR  where things are; taking and dropping them
C    LIQUIDS.FOR  water, oil and the bottle
C    VERBS.FOR    locks, lamps, food, books and magic
C    FIGHT.FOR    attacking and throwing
C    DWARVES.FOR  the dwarves and the pirate
C    HINTS.FOR    help for a player who is stuck
C    CLOSING.FOR  the lamp runs down, and the cave closes
C    SCORE.FOR    death, points and the end
C    CHANCE.FOR   random numbers
C    LOAD.FOR     reading the data file

      PROGRAM CAVE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

C  A stopped program could be started again from the top with its
C  memory as it was left.  That is how a suspended game goes on.

      IF (PHASE.EQ.AWAY) GOTO 20
      IF (PHASE.NE.0) GOTO 10
      CALL LOAD
      CALL RESET
      PAUSE 'THE CAVE IS READY'
      CALL GREET
      GOTO 30

   10 CALL RESET                        ! the last game is over
      CALL GREET
   20 CALL STAY

C  The whole game.  Each step sets PHASE to the one that comes next.

   30 IF (PHASE.EQ.MOVING) CALL ARRIVE  ! enter a room; dwarves move
      IF (PHASE.EQ.SEEING) CALL SURVEY  ! describe it
      IF (PHASE.EQ.DYING) CALL PERISH   ! offer another life
      IF (PHASE.EQ.ASKING) CALL PROMPT  ! read a command
      IF (PHASE.EQ.DOING) CALL OBEY     ! carry it out
      GOTO 30
      END


C  RESET puts everything as it is at the start of a game.

      SUBROUTINE RESET
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      CALL STREW
      CALL MUSTER
      CALL UNHINT
      DO 10 R = 1, 140
        VISITS(R) = 0
   10 CONTINUE
      EVERY = 5

      PHASE = MOVING
      LOC = LIMBO
      LAST = LIMBO
      SAFE = LIMBO
      BURDEN = 0
      TURNS = 0
      DEATHS = 0
      QUIT = .FALSE.
      HALF = .FALSE.
      WARNED = .FALSE.

      UNSEEN = THINGS - GOLD + 1
      LOST = 0
      LEFT = 30
      SHUT = .FALSE.
      CLOSED = .FALSE.
      RUSHED = .FALSE.
      ENDING = 10
      WESTS = 0
      LOOKS = 0
      CHANT = 0
      RETURN
      END


C  GREET asks the first question.  A player who needs the rules pays
C  for them in points, and gets a lamp that lasts longer.

      SUBROUTINE GREET
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      INCLUDE 'HINTS.INC'

      CALL SOW
      BOUGHT(RULES) = AGREES(65, 1, 0)  ! welcome; want the rules?
      POWER = 330
      IF (BOUGHT(RULES)) POWER = 1000
      LOC = ROAD
      GOAL = ROAD
      RETURN
      END
