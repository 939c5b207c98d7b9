C  HINTS.FOR: help for a player who is stuck.


C  UNHINT forgets the hints of an earlier game.

      SUBROUTINE UNHINT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'

      DO 10 H = 1, 9
        LINGER(H) = 0
        BOUGHT(H) = .FALSE.
   10 CONTINUE
      RETURN
      END


C  COACH counts the turns spent near each puzzle.  2**H is bit H.

      SUBROUTINE COACH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'

      DO 10 H = 4, 9
        LINGER(H) = LINGER(H) + 1
        IF (BOUGHT(H) .OR. .NOT.HAS(LOC, 2**H)) LINGER(H) = 0
        IF (LINGER(H).GE.DELAY(H)) CALL PONDER(H)
   10 CONTINUE
      RETURN
      END


C  PONDER decides whether a player who lingers really needs hint H.

      SUBROUTINE PONDER(H)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'
      PARAMETER HGRATE=4, HBIRD=5, HSNAKE=6, HMAZE=7, HDARK=8
      LOGICAL NEEDED

      NEEDED = .TRUE.                   ! as it always is at Witt's End
      IF (H.EQ.HGRATE) NEEDED = STATE(GRATE).EQ.0 .AND. .NOT.HERE(KEYS)
      IF (H.EQ.HBIRD) NEEDED = HERE(BIRD) .AND. HELD(ROD)
     1  .AND. THING.EQ.BIRD
      IF (H.EQ.HSNAKE) NEEDED = HERE(SNAKE) .AND. .NOT.HERE(BIRD)
      IF (H.EQ.HMAZE) NEEDED = BURDEN.GT.1 .AND. FIRST(LOC).EQ.0
     1  .AND. FIRST(LAST).EQ.0 .AND. FIRST(SAFE).EQ.0
      IF (H.EQ.HDARK) NEEDED = STATE(EMERLD).GE.0
     1  .AND. STATE(PYRAMD).LT.0

C  The bird's hint waits for the moment when the bird is mentioned.

      IF (NEEDED .OR. H.NE.HBIRD) LINGER(H) = 0
      IF (NEEDED) CALL SELL(H)
      RETURN
      END


C  SELL offers hint H.  A buyer gets back some of the light that was
C  spent on being stuck.

      SUBROUTINE SELL(H)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'

      IF (.NOT.AGREES(OFFER(H), 0, 54)) RETURN
      TYPE 100, PRICE(H)
      BOUGHT(H) = AGREES(175, ADVICE(H), 54)     ! still want it?
      IF (BOUGHT(H) .AND. POWER.GT.30) POWER = POWER + 30*PRICE(H)
      RETURN

  100 FORMAT (/' I HAVE A HINT FOR SALE.  THE PRICE IS', I2, ' POINTS.')
      END
