C  DWARVES.FOR: five dwarves and a pirate.
C
C  They walk the same exits as the player, at random, a room each time
C  that the player moves.  One who meets the player follows from then
C  on, as far as the edge of the deep cave.


C  MUSTER puts them at their posts.

      SUBROUTINE MUSTER
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'
      DIMENSION POST(6)
      DATA POST / 19, 27, 33, 44, 64, LAIR /

      DO 10 D = 1, PIRATE
        DROOM(D) = POST(D)
        DLAST(D) = LIMBO
        CHASE(D) = .FALSE.
   10 CONTINUE
      ANGER = 0
      BLADE = 0
      SLAIN = 0
      RETURN
      END


C  FOE is the number of a dwarf who is up and about in room R, or 0.

      INTEGER FUNCTION FOE(R)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      FOE = 0
      IF (ANGER.LT.2) RETURN
      DO 10 D = 5, 1, -1
        IF (DROOM(D).EQ.R) FOE = D
   10 CONTINUE
      RETURN
      END


C  BLOCK stops the player from leaving by the way that a pursuer came.

      SUBROUTINE BLOCK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      DO 10 D = 1, 5
        IF (CHASE(D) .AND. DLAST(D).EQ.GOAL) GOTO 20
   10 CONTINUE
      RETURN

   20 CALL SAY(2)                       ! he stands in the way
      GOAL = LOC
      RETURN
      END


C  STIR is their turn.  They sleep until the player goes deep; then
C  there is a chance in twenty, each move, of the first meeting.

      SUBROUTINE STIR
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      LOGICAL CALM

      IF (ANGER.GE.2) GOTO 20
      IF (ANGER.EQ.1) GOTO 10
      IF (LOC.GE.DEEP) ANGER = 1
      RETURN

   10 CALM = CHANCE(95)
      IF (LOC.GE.DEEP .AND. .NOT.CALM) CALL AMBUSH
      RETURN

   20 CALL PATROL
      RETURN
      END


C  AMBUSH is the first meeting, which leaves the player an axe.  Up to
C  two dwarves are taken out of the game, so that games differ.

      SUBROUTINE AMBUSH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      ANGER = 2
      DO 10 I = 1, 2
        D = 1 + ROLL(5)
        IF (CHANCE(50)) DROOM(D) = LIMBO
   10 CONTINUE
      DO 20 D = 1, 5
        IF (DROOM(D).EQ.LOC) DROOM(D) = HOME(GOLD)
        DLAST(D) = DROOM(D)
   20 CONTINUE
      CALL SAY(3)                       ! an axe flies past
      CALL PUT(AXE, LOC)
      RETURN
      END


C  PATROL moves each in turn.  A dwarf who is with the player, and did
C  not have to walk to get there, has time to throw a knife.

      SUBROUTINE PATROL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      CROWD = 0
      THROWN = 0
      HITS = 0
      DO 20 D = 1, PIRATE
        IF (DROOM(D).EQ.LIMBO) GOTO 20
        CALL WANDER(D)
        CHASE(D) = CHASE(D) .AND. LOC.GE.DEEP
     1    .OR. DROOM(D).EQ.LOC .OR. DLAST(D).EQ.LOC
        IF (.NOT.CHASE(D)) GOTO 20
        DROOM(D) = LOC
        IF (D.NE.PIRATE) GOTO 10
        CALL PROWL
        GOTO 20

   10   CROWD = CROWD + 1
        IF (DLAST(D).NE.LOC) GOTO 20
        THROWN = THROWN + 1
        IF (BLADE.GE.0) BLADE = LOC
        IF (ROLL(1000).LT.95*(ANGER-2)) HITS = HITS + 1
   20 CONTINUE
      IF (CROWD.GT.0) CALL MENACE(CROWD, THROWN, HITS)
      RETURN
      END


C  WANDER moves wanderer D through an exit picked at random.  He needs
C  no key or magic word, but keeps to the deep cave, and turns back
C  only if he must.  A test of 100 marks an exit that is not for him.

      SUBROUTINE WANDER(D)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'
      DIMENSION CHOICE(0:20)

      FROM = DROOM(D)
      SHUN = CHUTE
      IF (D.EQ.PIRATE) SHUN = CHUTE + QUIET
      N = 0
      DO 10 E = EXIT1(FROM), EXITN(FROM)
        TO = LEADS(E)
        IF (TO.LT.DEEP .OR. TO.GT.300 .OR. TEST(E).EQ.100
     1    .OR. TO.EQ.FROM .OR. TO.EQ.DLAST(D) .OR. TO.EQ.CHOICE(N))
     2    GOTO 10
        IF (HAS(TO, SHUN)) GOTO 10
        N = N + 1
        CHOICE(N) = TO
   10 CONTINUE
      IF (N.EQ.0) CHOICE(1) = DLAST(D)
      DLAST(D) = FROM
      DROOM(D) = CHOICE(1 + ROLL(N))
      RETURN
      END


C  MENACE tells what the dwarves did.  The first volley always misses.

      SUBROUTINE MENACE(CROWD, THROWN, HITS)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (CROWD.EQ.1) CALL SAY(4)       ! one dwarf is here
      IF (CROWD.GT.1) TYPE 100, CROWD
      IF (THROWN.EQ.0) RETURN
      IF (ANGER.EQ.2) ANGER = 3

      IF (THROWN.GT.1) GOTO 10
      CALL SAY(5)                       ! one knife
      CALL SAY(52 + HITS)               ! 52 misses, 53 hits
      GOTO 20
   10 TYPE 110, THROWN
      IF (HITS.LE.1) CALL SAY(6 + HITS) ! 6 for none, 7 for one
      IF (HITS.GT.1) TYPE 120, HITS

   20 IF (HITS.EQ.0) RETURN
      SAFE = LOC
      PHASE = DYING
      RETURN

  100 FORMAT (/' ', I1, ' SCOWLING DWARVES HAVE YOU SURROUNDED!')
  110 FORMAT (/' ', I1, ' KNIVES COME FLYING YOUR WAY!')
  120 FORMAT (/' ', I1, ' OF THE KNIVES FIND THEIR MARK!')
      END


C  PROWL is the pirate's visit.  He robs a player who carries treasure.
C  If only his chest is left to find, he lets himself be seen instead.
C  Either way the chest appears in his lair; once it has been found
C  there, he gives no more trouble.

      SUBROUTINE PROWL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'
      LOGICAL BOOTY, NEARBY, RUSTLE

      IF (LOC.EQ.LAIR .OR. STATE(CHEST).GE.0) RETURN
      NEARBY = .FALSE.
      DO 10 T = GOLD, THINGS
        IF (.NOT.BOOTY(T)) GOTO 10
        IF (HELD(T)) GOTO 20
        NEARBY = .TRUE.
   10 CONTINUE
      IF (UNSEEN.EQ.LOST+1 .AND. WHERE(CHEST).EQ.LIMBO
     1  .AND. HERE(LAMP) .AND. STATE(LAMP).EQ.1 .AND. .NOT.NEARBY)
     2  GOTO 40
      RUSTLE = CHANCE(20)
      IF (RUSTLE .AND. DLAST(PIRATE).NE.LOC) CALL SAY(127) ! a rustling
      RETURN

   20 CALL SAY(128)                     ! the robbery
      CALL HIDE
      DO 30 T = GOLD, THINGS
        IF (BOOTY(T) .AND. .NOT.STUCK(T)) CALL PUT(T, LAIR)
   30 CONTINUE
      RETURN

   40 CALL SAY(186)                     ! caught in the lamplight
      CALL HIDE
      RETURN
      END


C  BOOTY is true if treasure T is within the pirate's reach.  He spares
C  the pyramid in its own two rooms, or he would solve their puzzle.

      LOGICAL FUNCTION BOOTY(T)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      BOOTY = HERE(T) .AND. .NOT.(T.EQ.PYRAMD .AND.
     1  (LOC.EQ.HOME(PYRAMD) .OR. LOC.EQ.HOME(EMERLD)))
      RETURN
      END


C  HIDE sends the pirate home.  The first time, he leaves his chest
C  there, and a taunt in the other maze.

      SUBROUTINE HIDE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      IF (WHERE(SCRAWL).EQ.LIMBO) CALL PUT(CHEST, LAIR)
      CALL PUT(SCRAWL, HOME(VENDOR))
      DROOM(PIRATE) = LAIR
      DLAST(PIRATE) = LAIR
      CHASE(PIRATE) = .FALSE.
      RETURN
      END
