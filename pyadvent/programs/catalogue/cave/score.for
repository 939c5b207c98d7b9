C  SCORE.FOR: death, points and the end.


C  PERISH offers a dead player another life, twice.  Each death has two
C  messages, from 81 on: the offer, and what happens if it is taken.

      SUBROUTINE PERISH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      LOGICAL AGAIN

      AGAIN = .FALSE.
      IF (SHUT) CALL SAY(131)           ! too near closing time
      IF (.NOT.SHUT) AGAIN = AGREES(81+2*DEATHS, 82+2*DEATHS, 54)
      DEATHS = DEATHS + 1
      IF (DEATHS.EQ.3 .OR. .NOT.AGAIN) CALL FINISH

C  What was carried stays behind, but the lamp waits by the road.

      WHERE(WATER) = LIMBO
      WHERE(OIL) = LIMBO
      IF (HELD(LAMP)) STATE(LAMP) = 0
      DO 10 T = THINGS, 1, -1
        IF (HELD(T) .AND. T.EQ.LAMP) CALL PUT(T, ROAD)
        IF (HELD(T)) CALL PUT(T, SAFE)
   10 CONTINUE
      LOC = HOUSE
      LAST = HOUSE
      PHASE = SEEING
      RETURN
      END


C  TALLY works out SCORE.  The 350 points are:
C
C       30   for seeing the 15 treasures, 2 each
C      188   for leaving them, whole, in the house: 10, 12 or 14 each
C       30   for staying alive, less 10 for each death
C       25   for reaching the deep cave
C       25   for being there when the exits shut
C       45   for the best way out of the repository
C        1   for leaving the magazines at Witt's End
C        2   for turning up
C        4   for not quitting, which FINISH adds

      SUBROUTINE TALLY
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'
      PARAMETER WITTS=108

      SCORE = 2 + 10*(3-DEATHS)
      DO 10 T = GOLD, THINGS
        WORTH = 10
        IF (T.EQ.CHEST) WORTH = 12
        IF (T.GT.CHEST) WORTH = 14
        IF (STATE(T).GE.0) SCORE = SCORE + 2
        IF (STATE(T).EQ.0 .AND. WHERE(T).EQ.HOUSE) SCORE = SCORE + WORTH
   10 CONTINUE
      IF (ANGER.GT.0) SCORE = SCORE + 25
      IF (SHUT) SCORE = SCORE + 25
      IF (CLOSED) SCORE = SCORE + ENDING
      IF (WHERE(ISSUES).EQ.WITTS) SCORE = SCORE + 1
      DO 20 H = 1, 9
        IF (BOUGHT(H)) SCORE = SCORE - PRICE(H)
   20 CONTINUE
      RETURN
      END


C  REPORT tells the score so far, and asks if that is enough.

      SUBROUTINE REPORT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      CALL TALLY
      TYPE 100, SCORE
      CALL RESIGN(143)
      RETURN

  100 FORMAT (/' YOUR SCORE SO FAR IS', I4, ' OUT OF 350.')
      END


C  RESIGN ends the game, if the player says yes to message QUERY.

      SUBROUTINE RESIGN(QUERY)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      QUIT = AGREES(QUERY, 54, 54)
      IF (QUIT) CALL FINISH
      RETURN
      END


C  LEAVE suspends the game.  The main program tells how it goes on.

      SUBROUTINE LEAVE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      TYPE 100
      IF (.NOT.AGREES(200, 54, 54)) RETURN       ! all right?
      PHASE = AWAY
      TYPE 110
      STOP

  100 FORMAT (/' I CAN STOP HERE, AND KEEP EVERYTHING JUST AS IT IS',
     1  ' UNTIL YOU RESUME.')
  110 FORMAT (/' THE CAVE WILL WAIT FOR YOU.')
      END


C  FINISH gives the final score and rank, and stops.  It never returns.

      SUBROUTINE FINISH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'
      INCLUDE 'CAVE.INC'

      CALL TALLY
      IF (.NOT.QUIT) SCORE = SCORE + 4
      TYPE 100, SCORE, TURNS
      R = 0
   10 R = R + 1
      IF (SCORE.GT.UPTO(R)) GOTO 10
      CALL TELL(RANK(R))
      IF (R.LT.RANKS) TYPE 110, UPTO(R) + 1
      IF (R.EQ.RANKS) TYPE 120
      STOP

  100 FORMAT (/' YOUR FINAL SCORE IS', I4, ' OUT OF 350.'
     1        /' TURNS TAKEN:', I7)
  110 FORMAT (/' THE NEXT RANK BEGINS AT', I4, ' POINTS.')
  120 FORMAT (/' THERE IS NO HIGHER RANK.  WELL PLAYED!')
      END
