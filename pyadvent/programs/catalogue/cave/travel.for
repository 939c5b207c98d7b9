C  TRAVEL.FOR: going from room to room, and looking around.
C
C  Every motion ends in an arrival, even one that goes nowhere: the
C  dwarves take their turn, and the room is described again.


C  GO obeys a motion word.  It sets GOAL, and ARRIVE does the rest.

      SUBROUTINE GO(MOTION)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER BACK=8, NULL=21, LOOK=57, TOCAVE=67

      CALL STAY
      IF (MOTION.EQ.NULL) RETURN
      IF (MOTION.EQ.BACK) GOTO 10
      IF (MOTION.EQ.LOOK) GOTO 20
      IF (MOTION.EQ.TOCAVE) GOTO 30
      SAFE = LAST
      LAST = LOC
      CALL FOLLOW(MOTION)
      RETURN

   10 CALL GOBACK
      RETURN

   20 LOOKS = LOOKS + 1
      IF (LOOKS.LE.3) CALL SAY(15)      ! no more detail to give
      VISITS(LOC) = 0
      GROPED = .FALSE.                  ! nobody falls by looking
      RETURN

   30 IF (LOC.LT.8) CALL SAY(57)        ! try the stream
      IF (LOC.GE.8) CALL SAY(58)        ! be more exact
      RETURN
      END


C  STAY lets a turn pass in the same room.

      SUBROUTINE STAY
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      GOAL = LOC
      PHASE = MOVING
      RETURN
      END


C  FOLLOW finds the first exit that answers to a motion.  If the player
C  fails its test, the exits after it are tried, whatever their words.

      SUBROUTINE FOLLOW(MOTION)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'
      LOGICAL PASSES

      DO 20 E = EXIT1(LOC), EXITN(LOC)
        DO 10 C = CUEAT(E), CUEAT(E+1)-1
          IF (CUES(C).EQ.MOTION .OR. CUES(C).EQ.1) GOTO 40
   10   CONTINUE
   20 CONTINUE
      CALL NOWAY(MOTION)
      RETURN

   30 E = E + 1
   40 IF (.NOT.PASSES(TEST(E))) GOTO 30
      TO = LEADS(E)
      IF (TO.EQ.302) GOTO 50
      IF (TO.LE.300) GOAL = TO
      IF (TO.EQ.301) CALL TUNNEL
      IF (TO.EQ.303) CALL BRIDGE
      IF (TO.GT.500) CALL SAY(TO-500)
      RETURN

   50 CALL PUT(EMERLD, LOC)             ! PLOVER will not carry it
      GOTO 30
      END


C  PASSES tries the test of an exit.  Its last two digits are a thing
C  T, and the hundreds tell what to ask:
C
C      0 to 100   pass that many times in 100 (but 0 always passes)
C      1xx        T is carried
C      2xx        T is carried or in the room
C      3xx        T is not in state 0; 4xx, not in state 1; and so on

      LOGICAL FUNCTION PASSES(CODE)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (CODE.GT.100) GOTO 10
      PASSES = CHANCE(CODE)             ! the dice roll even for 0
      IF (CODE.EQ.0) PASSES = .TRUE.
      RETURN

   10 T = MOD(CODE, 100)
      KIND = CODE / 100
      IF (KIND.EQ.1) PASSES = HELD(T)
      IF (KIND.EQ.2) PASSES = HELD(T) .OR. AT(T)
      IF (KIND.GE.3) PASSES = STATE(T).NE.KIND-3
      RETURN
      END


C  NOWAY explains why motion M leads nowhere from here.

      SUBROUTINE NOWAY(M)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER AHEAD=7, OUT=11, CRAWL=17, IN=19, UP=29, DOWN=30,
     1  TOLEFT=36, RIGHT=37, EAST=43, NW=50, XYZZY=62, PLUGH=65

      WHY = 12                                   ! not a word for here
      IF (M.GE.EAST .AND. M.LE.NW .OR. M.EQ.UP .OR. M.EQ.DOWN)
     1  WHY = 9                                  ! no way there
      IF (M.EQ.AHEAD .OR. M.EQ.TOLEFT .OR. M.EQ.RIGHT)
     1  WHY = 10                                 ! facing which way?
      IF (M.EQ.IN .OR. M.EQ.OUT) WHY = 11        ! in or out of what?
      IF (VERB.EQ.VFIND .OR. VERB.EQ.VLIST)
     1  WHY = 59                                 ! no guided tours
      IF (M.EQ.XYZZY .OR. M.EQ.PLUGH) WHY = 42   ! no magic here
      IF (M.EQ.CRAWL) WHY = 80                   ! crawl where?
      CALL SAY(WHY)
      RETURN
      END


C  GOBACK looks for a word that leads to the room before this one, and
C  goes by that word.  A way through a chute is second best.

      SUBROUTINE GOBACK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      WANTED = LAST
      IF (HAS(LAST, CHUTE)) WANTED = SAFE
      SAFE = LAST
      LAST = LOC
      IF (WANTED.EQ.LOC) GOTO 30

      MOTION = 0
      DO 10 E = EXIT1(LOC), EXITN(LOC)
        TO = LEADS(E)
        IF (TO.EQ.WANTED) GOTO 20
        IF (TO.GT.300) GOTO 10
        IF (HAS(TO, CHUTE) .AND. LEADS(EXIT1(TO)).EQ.WANTED)
     1    MOTION = CUES(CUEAT(E+1)-1)
   10 CONTINUE
      IF (MOTION.NE.0) CALL FOLLOW(MOTION)
      IF (MOTION.EQ.0) CALL SAY(140)    ! no way there from here
      RETURN

   20 CALL FOLLOW(CUES(CUEAT(E)))
      RETURN

   30 CALL SAY(91)                      ! the way is forgotten
      RETURN
      END


C  TUNNEL is the squeeze between the alcove and the plover room, too
C  tight for anything but the emerald.

      SUBROUTINE TUNNEL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER ALCOVE=99, PLOVER=100

      IF (BURDEN.EQ.0 .OR. BURDEN.EQ.1 .AND. HELD(EMERLD))
     1  GOAL = ALCOVE + PLOVER - LOC    ! whichever this is not
      IF (GOAL.EQ.LOC) CALL SAY(117)    ! something does not fit
      RETURN
      END


C  BRIDGE crosses the chasm.  The troll's state is 0 while a toll is
C  good, 1 when it is used up, and 2 once he is gone for ever.

      SUBROUTINE BRIDGE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (STATE(TROLL).EQ.1) GOTO 10
      GOAL = HOME(CHASM) + HOME(CHASM+FAR) - LOC
      IF (STATE(TROLL).EQ.0) STATE(TROLL) = 1
      IF (.NOT.HELD(BEAR)) RETURN

      CALL SAY(162)                     ! the bear is too heavy
      STATE(CHASM) = 1
      STATE(TROLL) = 2
      STATE(BEAR) = 3
      STUCK(BEAR) = .TRUE.
      CALL PUT(BEAR, GOAL)
      SAFE = GOAL
      PHASE = DYING
      RETURN

   10 CALL DEPICT(TROLL, 1)             ! he wants paying again
      STATE(TROLL) = 0
      CALL GUARD(TROLL)
      RETURN
      END


C  GUARD posts WHO at both ends of the bridge: the TROLL, or NOTROL.

      SUBROUTINE GUARD(WHO)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      DO 10 SIDE = 0, FAR, FAR
        CALL PUT(TROLL+SIDE, LIMBO)
        CALL PUT(NOTROL+SIDE, LIMBO)
        CALL PUT(WHO+SIDE, HOME(CHASM+SIDE))
        CALL PUT(CHASM+SIDE, HOME(CHASM+SIDE))   ! to be told first
   10 CONTINUE
      RETURN
      END


C  ARRIVE takes the player to GOAL, unless something is in the way.

      SUBROUTINE ARRIVE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (.NOT.SHUT .OR. GOAL.GE.INSIDE .OR. GOAL.EQ.LIMBO) GOTO 10
      CALL BARRED
      GOAL = LOC
   10 IF (GOAL.NE.LOC .AND. .NOT.HAS(LOC, CHUTE+QUIET)) CALL BLOCK

      LOC = GOAL                        ! the player moves
      PHASE = SEEING
      IF (LOC.EQ.LIMBO) PHASE = DYING
      IF (LOC.NE.LIMBO .AND. .NOT.HAS(LOC, CHUTE+QUIET)) CALL STIR
      RETURN
      END


C  SURVEY describes the room and what is in it.  Going from darkness
C  into darkness is a good way to find a pit.

      SUBROUTINE SURVEY
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'
      INCLUDE 'CAVE.INC'
      LOGICAL BLIND, PIT, VOICE

      PHASE = ASKING
      BLIND = DARK(LOC) .AND. .NOT.HAS(LOC, CHUTE)
      IF (.NOT.BLIND) GOTO 10
      PIT = CHANCE(35)
      IF (PIT .AND. GROPED) GOTO 30

   10 IF (HELD(BEAR)) CALL SAY(141)     ! the bear follows
      PIECE = SHORT(LOC)
      IF (PIECE.EQ.0 .OR. MOD(VISITS(LOC), EVERY).EQ.0)
     1  PIECE = LONG(LOC)
      IF (BLIND) PIECE = REMARK(16)
      CALL TELL(PIECE)
      IF (HAS(LOC, CHUTE)) GOTO 20

      VOICE = CHANCE(25)                ! rolled in every room
      IF (VOICE .AND. LOC.EQ.Y2 .AND. .NOT.SHUT) CALL SAY(8) ! PLUGH
      IF (BLIND) RETURN
      VISITS(LOC) = VISITS(LOC) + 1
      CALL SIGHTS
      RETURN

   20 CALL GO(1)
      RETURN

   30 CALL SAY(23)                      ! the fall
      SAFE = LOC
      PHASE = DYING
      RETURN
      END


C  TERSE gives each long description only once from now on.

      SUBROUTINE TERSE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      EVERY = 10000
      LOOKS = 3
      CALL SAY(156)                     ! a promise to be brief
      RETURN
      END
