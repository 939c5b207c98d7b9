C  LIQUIDS.FOR: water, oil and the bottle.


C  LIQUID is what is in the bottle, or 0.  Its state is 0 with water, 1
C  when empty and 2 with oil.

      INTEGER FUNCTION LIQUID(VESSEL)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      LIQUID = 0
      IF (STATE(VESSEL).EQ.0) LIQUID = WATER
      IF (STATE(VESSEL).EQ.2) LIQUID = OIL
      RETURN
      END


C  POOL is the liquid that lies in room R, or 0.

      INTEGER FUNCTION POOL(R)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      POOL = 0
      IF (HAS(R, WET)) POOL = WATER
      IF (HAS(R, OILY)) POOL = OIL
      RETURN
      END


C  SLOSH follows any change to the bottle.  A liquid is in hand when
C  its bottle is, but is no extra burden, and is in no room's list.

      SUBROUTINE SLOSH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      WHERE(WATER) = LIMBO
      WHERE(OIL) = LIMBO
      T = LIQUID(BOTTLE)
      IF (T.NE.0 .AND. HELD(BOTTLE)) WHERE(T) = HAND
      RETURN
      END


C  FILL fills the bottle.  The vase cannot stand the cold.

      SUBROUTINE FILL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      SOURCE = POOL(LOC)
      IF (THING.EQ.VASE) GOTO 10
      IF (THING.EQ.0 .AND. .NOT.HERE(BOTTLE)) GOTO 20
      IF (THING.NE.0 .AND. THING.NE.BOTTLE) GOTO 30
      STOCK = 105                       ! full already
      IF (LIQUID(BOTTLE).NE.0) GOTO 30
      STOCK = 106                       ! nothing to fill it with
      IF (SOURCE.EQ.0) GOTO 30
      STATE(BOTTLE) = 0
      IF (SOURCE.EQ.OIL) STATE(BOTTLE) = 2
      CALL SLOSH
      CALL SAY(107 + SOURCE - WATER)    ! 107 for water, 108 for oil
      RETURN

   10 STOCK = 29                        ! not carried
      IF (SOURCE.EQ.0) STOCK = 144      ! nothing to fill it with
      IF (SOURCE.EQ.0 .OR. .NOT.HELD(VASE)) GOTO 30
      CALL SAY(145)                     ! it cracks
      STUCK(VASE) = .TRUE.
      CALL TOPPLE
      RETURN

   20 CALL WHICH
      RETURN
   30 CALL SAY(STOCK)
      RETURN
      END


C  POUR empties the bottle: on the door, the plant or the ground.

      SUBROUTINE POUR
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.0 .OR. THING.EQ.BOTTLE) THING = LIQUID(BOTTLE)
      IF (THING.EQ.0) GOTO 30
      IF (.NOT.HELD(THING)) GOTO 40
      STOCK = 78                        ! that will not pour
      IF (THING.NE.WATER .AND. THING.NE.OIL) GOTO 40
      STATE(BOTTLE) = 1
      CALL SLOSH
      IF (AT(DOOR)) GOTO 10
      IF (AT(PLANT) .AND. THING.EQ.WATER) GOTO 20
      STOCK = 77                        ! wet ground
      IF (AT(PLANT)) STOCK = 112        ! an offended plant
      GOTO 40

C  Oil frees the hinges, and water rusts them again.
   10 STATE(DOOR) = 0
      IF (THING.EQ.OIL) STATE(DOOR) = 1
      CALL SAY(113 + STATE(DOOR))
      RETURN

C  The plant's states 0, 2 and 4 are sizes; the odd ones are growing.
   20 CALL DEPICT(PLANT, STATE(PLANT)+1)
      STATE(PLANT) = MOD(STATE(PLANT)+2, 6)
      STATE(STALK) = STATE(PLANT) / 2
      CALL STAY
      RETURN

   30 CALL WHICH
      RETURN
   40 CALL SAY(STOCK)
      RETURN
      END


C  DRINK drinks from the bottle if it can, and else from the stream.

      SUBROUTINE DRINK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0 .AND. THING.NE.WATER) GOTO 10
      IF (LIQUID(BOTTLE).EQ.WATER .AND. HERE(BOTTLE)) GOTO 20
      IF (THING.EQ.0 .AND. POOL(LOC).NE.WATER) GOTO 30
      CALL SAY(STOCK)
      RETURN

   10 CALL SAY(110)                     ! ridiculous
      RETURN

   20 STATE(BOTTLE) = 1
      CALL SLOSH
      CALL SAY(74)                      ! the bottle is empty
      RETURN

   30 CALL WHICH
      RETURN
      END
