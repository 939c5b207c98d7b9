C  CLOSING.FOR: the lamp runs down, and the cave closes.
C
C  Once every treasure has been seen, 30 turns in the deep cave shut
C  the exits.  After 50 more, the player is whisked to the repository,
C  where the last puzzle is.


C  TICK lets one turn's time pass.

      SUBROUTINE TICK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (SHUT .OR. UNSEEN.EQ.0 .AND. LOC.GE.DEEP .AND. LOC.NE.Y2)
     1  LEFT = LEFT - 1
      IF (LEFT.EQ.0) GOTO 10
      IF (STATE(LAMP).EQ.1) POWER = POWER - 1
      IF (POWER.LE.30) CALL FADE
      RETURN

   10 IF (SHUT) CALL FINALE
      IF (.NOT.SHUT) CALL CURFEW
      RETURN
      END


C  FADE deals with a lamp that is low, or out.  Its warning replaces
C  the stock answer of a verb that is waiting, as in PUZZLE.

      SUBROUTINE FADE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (HERE(LAMP) .AND. HERE(CELLS) .AND. STATE(CELLS).EQ.0) GOTO 10
      IF (POWER.EQ.0) GOTO 20
      IF (POWER.LT.0 .AND. LOC.LT.INSIDE) GOTO 30
      IF (WARNED .OR. .NOT.HERE(LAMP)) RETURN
      WARNED = .TRUE.
      STOCK = 187                                ! fetch the batteries
      IF (WHERE(CELLS).EQ.LIMBO) STOCK = 183     ! buy some
      IF (STATE(CELLS).EQ.1) STOCK = 189         ! there are no more
      CALL SAY(STOCK)
      RETURN

   10 CALL SAY(188)                     ! fresh batteries go in
      STATE(CELLS) = 1
      IF (HELD(CELLS)) CALL PUT(CELLS, LOC)
      POWER = POWER + 2500
      WARNED = .FALSE.
      RETURN

   20 POWER = -1
      STATE(LAMP) = 0
      IF (HERE(LAMP)) CALL SAY(184)     ! it goes out
      RETURN

   30 CALL SAY(185)                     ! no sense in going on
      QUIT = .TRUE.
      CALL FINISH
      END


C  CURFEW shuts the exits, and sends the cave's creatures home.

      SUBROUTINE CURFEW
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      SHUT = .TRUE.
      LEFT = 50
      STATE(GRATE) = 0
      STATE(FISSUR) = 0
      DO 10 D = 1, PIRATE
        DROOM(D) = LIMBO
        CHASE(D) = .FALSE.
   10 CONTINUE
      CALL GUARD(NOTROL)
      IF (STATE(BEAR).NE.3) CALL PUT(BEAR, LIMBO)
      STATE(CHAIN) = 0
      STUCK(CHAIN) = .FALSE.
      STATE(AXE) = 0
      STUCK(AXE) = .FALSE.
      CALL SAY(129)                     ! the announcement
      RETURN
      END


C  BARRED turns the player back from a shut exit.  The first try leaves
C  just 15 turns.

      SUBROUTINE BARRED
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      CALL SAY(130)                     ! a recorded voice
      IF (.NOT.RUSHED) LEFT = 15
      RUSHED = .TRUE.
      RETURN
      END


C  FINALE stocks the repository, and puts the player in it with empty
C  hands.  The room's own text describes its heaps, so each thing gets
C  a negative state, and is not told of until it has been picked up.

      SUBROUTINE FINALE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      DIMENSION HEAP(12), SPOT(12)
      DATA HEAP / BOTTLE, PLANT, OYSTER, LAMP, ROD, DWARF, MIRROR,
     1            SNAKE, BIRD, CAGE, TNT, PILLOW /
      DATA SPOT / 7*NEEND, 5*SWEND /

      CALL PUT(GRATE, SWEND)
      DO 10 I = 1, 12
        CALL PUT(HEAP(I), SPOT(I))
        STATE(HEAP(I)) = -1
   10 CONTINUE
      CALL PUT(MIRROR+FAR, SWEND)
      STATE(BOTTLE) = -2                ! will be 1: empty
      STATE(BIRD) = -2                  ! will be 1: caged

C  A liquid taken away here lightens a BURDEN that never counted it.
C  Woods's players could then carry eight things, and so can ours.

      DO 20 T = 1, THINGS
        IF (HELD(T)) CALL PUT(T, LIMBO)
   20 CONTINUE

      CALL SAY(132)                     ! the flash
      CLOSED = .TRUE.
      LOC = NEEND
      LAST = NEEND
      CALL STAY
      RETURN
      END


C  NOTICE gives its true state to a thing just taken from its heap.

      SUBROUTINE NOTICE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (HELD(OYSTER) .AND. STATE(OYSTER).LT.0) CALL DEPICT(OYSTER, 1)
      DO 10 T = 1, THINGS
        IF (HELD(T) .AND. STATE(T).LT.0) STATE(T) = -1 - STATE(T)
   10 CONTINUE
      RETURN
      END


C  BLAST sets off the dynamite.  It matters who is standing where.

      SUBROUTINE BLAST
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (CLOSED .AND. STATE(TNT).GE.0) GOTO 10
      CALL SAY(STOCK)
      RETURN

   10 ENDING = 45
      IF (LOC.EQ.NEEND) ENDING = 30
      IF (HERE(TNT)) ENDING = 25
      IF (ENDING.EQ.45) CALL SAY(133)   ! victory
      IF (ENDING.EQ.30) CALL SAY(134)   ! the wrong wall
      IF (ENDING.EQ.25) CALL SAY(135)   ! too close
      CALL FINISH
      END


C  WAKE is a mistake, where there are sleepers.

      SUBROUTINE WAKE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.DWARF .AND. CLOSED) GOTO 10
      CALL SAY(STOCK)
      RETURN

   10 CALL SAY(199)                     ! one dwarf wakes
      CALL UPROAR
      END


C  UPROAR wakes all the dwarves in the repository.  It never returns.

      SUBROUTINE UPROAR

      CALL SAY(136)                     ! knives from all sides
      CALL FINISH
      END
