C  OBJECTS.FOR: where things are; taking and dropping them.
C
C  The things in a room form a linked list, newest first.  With no
C  pointers in the language, a link is just the number of a thing:
C
C      FIRST(HOUSE) = KEYS,  AFTER(KEYS) = LAMP, ...  AFTER(BOTTLE) = 0


C  PUT moves a thing, or the far side of one, to any place.

      SUBROUTINE PUT(T, PLACE)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      FROM = WHERE(T)
      IF (FROM.EQ.HAND) BURDEN = BURDEN - 1
      IF (FROM.LE.LIMBO) GOTO 20

C  Take it out of its old list.

      PRIOR = FIRST(FROM)
      IF (PRIOR.EQ.T) FIRST(FROM) = AFTER(T)
   10 IF (PRIOR.EQ.T) GOTO 20
      NEXT = AFTER(PRIOR)
      IF (NEXT.EQ.T) AFTER(PRIOR) = AFTER(T)
      PRIOR = NEXT
      IF (PRIOR.NE.0) GOTO 10

C  Put it at the head of the new one.

   20 WHERE(T) = PLACE
      IF (PLACE.EQ.HAND) BURDEN = BURDEN + 1
      IF (PLACE.LE.LIMBO) RETURN
      AFTER(T) = FIRST(PLACE)
      FIRST(PLACE) = T
      RETURN
      END


C  STREW puts every thing where it starts.  Lists are told newest
C  first, so it works backwards, and begins with the two-sided things.

      SUBROUTINE STREW
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      DO 10 T = THINGS, 1, -1
        STATE(T) = 0
        IF (T.GE.GOLD) STATE(T) = -1
        STUCK(T) = HOME(T+FAR).NE.0
        CALL PUT(T+FAR, MAX0(HOME(T+FAR), LIMBO))
        IF (HOME(T+FAR).GT.0) CALL PUT(T, HOME(T))
   10 CONTINUE
      DO 20 T = THINGS, 1, -1
        IF (HOME(T+FAR).LE.0) CALL PUT(T, HOME(T))
   20 CONTINUE
      RETURN
      END


C  SIGHTS describes the things in the room.

      SUBROUTINE SIGHTS
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      ITEM = FIRST(LOC)
   10 IF (ITEM.EQ.0) RETURN
      T = MOD(ITEM, FAR)
      IF (STATE(T).LT.0 .AND. .NOT.CLOSED) CALL BEHOLD(T)
      S = STATE(T)
      IF (ITEM.EQ.STEPS+FAR) S = 1               ! seen from below
      IF (T.EQ.STEPS .AND. HELD(GOLD)) S = -1    ! no way up with it
      IF (S.GE.0) CALL DEPICT(T, S)
      ITEM = AFTER(ITEM)
      GOTO 10
      END


C  BEHOLD counts a treasure as found.  If all that are left are lost,
C  the lamp is turned down, so that the player will not search in vain.

      SUBROUTINE BEHOLD(T)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      STATE(T) = 0
      IF (T.EQ.RUG .OR. T.EQ.CHAIN) STATE(T) = 1 ! a beast is on it
      UNSEEN = UNSEEN - 1
      IF (UNSEEN.EQ.LOST .AND. UNSEEN.NE.0) POWER = MIN0(POWER, 35)
      RETURN
      END


C  TAKE picks a thing up.  It need not be named if it is the only one.

      SUBROUTINE TAKE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) GOTO 10
      IF (FIRST(LOC).EQ.0 .OR. FOE(LOC).NE.0) GOTO 50
      IF (AFTER(FIRST(LOC)).NE.0) GOTO 50
      THING = MOD(FIRST(LOC), FAR)

   10 IF (HELD(THING)) GOTO 60
      IF (STUCK(THING)) GOTO 30
      IF (THING.NE.WATER .AND. THING.NE.OIL) GOTO 20
      IF (LIQUID(BOTTLE).NE.THING .OR. .NOT.HERE(BOTTLE)) GOTO 40
      THING = BOTTLE
   20 CALL LIFT
      RETURN

C  It will not move.
   30 STOCK = 25                                              ! absurd
      IF (THING.EQ.PLANT .AND. STATE(PLANT).LE.0) STOCK = 115 ! roots
      IF (THING.EQ.BEAR .AND. STATE(BEAR).EQ.1) STOCK = 169   ! chained
      IF (THING.EQ.CHAIN .AND. STATE(BEAR).NE.0) STOCK = 170  ! locked
      GOTO 60

C  To take a loose liquid is to fill the bottle.
   40 THING = BOTTLE
      IF (HELD(BOTTLE)) CALL FILL
      IF (.NOT.HELD(BOTTLE)) CALL SAY(104)       ! nothing to hold it
      RETURN

   50 CALL WHICH
      RETURN
   60 CALL SAY(STOCK)
      RETURN
      END


C  LIFT picks up a loose thing, and whatever it holds.  The bird is in
C  state 0 when it is free, and must be caught first.

      SUBROUTINE LIFT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      EXCUSE = 0
      IF (THING.NE.BIRD .OR. STATE(BIRD).NE.0) GOTO 10
      IF (.NOT.HELD(CAGE)) EXCUSE = 27  ! nothing to keep it in
      IF (HELD(ROD)) EXCUSE = 26        ! the rod scares it
   10 IF (BURDEN.GE.7) EXCUSE = 92      ! hands full
      CALL SAY(EXCUSE)
      IF (EXCUSE.NE.0) RETURN

      IF (THING.EQ.BIRD .AND. STATE(BIRD).EQ.0) STATE(BIRD) = 1
      IF (THING.EQ.BIRD) CALL PUT(CAGE, HAND)
      IF (THING.EQ.CAGE .AND. STATE(BIRD).NE.0) CALL PUT(BIRD, HAND)
      CALL PUT(THING, HAND)
      IF (THING.EQ.BOTTLE) CALL SLOSH
      CALL SAY(54)                      ! OK
      RETURN
      END


C  DROP puts a thing down, which for some is an event.

      SUBROUTINE DROP
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.ROD .AND. HELD(TNT) .AND. .NOT.HELD(ROD)) THING = TNT
      IF (.NOT.HELD(THING)) GOTO 60
      IF (THING.EQ.BIRD .AND. HERE(SNAKE)) GOTO 10
      IF (THING.EQ.BIRD .AND. AT(DRAGON) .AND. STATE(DRAGON).EQ.0)
     1  GOTO 20
      IF (THING.EQ.BEAR .AND. AT(TROLL)) GOTO 30
      IF (THING.EQ.COINS .AND. HERE(VENDOR)) GOTO 40
      IF (THING.EQ.VASE .AND. LOC.NE.HOME(PILLOW)) GOTO 50
      CALL SAY(54)                      ! OK
      CALL LETGO
      RETURN

   10 CALL SAY(30)                      ! the bird routs the snake
      IF (CLOSED) CALL UPROAR
      CALL PUT(SNAKE, LIMBO)
      STATE(SNAKE) = 1
      CALL LETGO
      RETURN

   20 CALL SAY(154)                     ! but not the dragon
      CALL NOBIRD
      RETURN

   30 CALL SAY(163)                     ! the bear routs the troll
      CALL GUARD(NOTROL)
      STATE(TROLL) = 2
      CALL LETGO
      RETURN

   40 CALL PUT(COINS, LIMBO)            ! they buy batteries
      CALL PUT(CELLS, LOC)
      CALL DEPICT(CELLS, 0)
      RETURN

   50 CALL TOPPLE
      RETURN
   60 CALL SAY(STOCK)
      RETURN
      END


C  LETGO leaves a thing in the room, with whatever it holds.

      SUBROUTINE LETGO
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.LIQUID(BOTTLE)) THING = BOTTLE
      IF (THING.EQ.CAGE .AND. STATE(BIRD).NE.0) CALL PUT(BIRD, LOC)
      IF (THING.EQ.BIRD) STATE(BIRD) = 0
      CALL PUT(THING, LOC)
      IF (THING.EQ.BOTTLE) CALL SLOSH
      RETURN
      END


C  TOPPLE lets the vase fall.  Only the pillow can save it.

      SUBROUTINE TOPPLE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      STATE(VASE) = 2
      IF (AT(PILLOW)) STATE(VASE) = 0
      IF (.NOT.AT(PILLOW)) STUCK(VASE) = .TRUE.
      CALL DEPICT(VASE, STATE(VASE)+1)
      CALL PUT(VASE, LOC)
      RETURN
      END


C  NOBIRD is the end of the bird.  If the snake is still on guard, a
C  treasure behind it is lost.

      SUBROUTINE NOBIRD
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      CALL PUT(BIRD, LIMBO)
      STATE(BIRD) = 0
      IF (WHERE(SNAKE).EQ.HOME(SNAKE)) LOST = LOST + 1
      RETURN
      END


C  LIST tells what is carried.  The bear walks, and is told of apart.

      SUBROUTINE LIST
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'
      INCLUDE 'CAVE.INC'

      COUNT = 0
      DO 10 T = 1, THINGS
        IF (.NOT.HELD(T) .OR. T.EQ.BEAR) GOTO 10
        IF (COUNT.EQ.0) CALL SAY(99)    ! the heading
        CALL RECITE(NAME(T))
        COUNT = COUNT + 1
   10 CONTINUE
      IF (HELD(BEAR)) CALL SAY(141)     ! it follows
      IF (COUNT.EQ.0 .AND. .NOT.HELD(BEAR)) CALL SAY(98)     ! nothing
      RETURN
      END


C  SEEK answers FIND, but only about what is in plain sight.

      SUBROUTINE SEEK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (AT(THING) .OR. MEANS.EQ.1000+POOL(LOC)
     1  .OR. THING.EQ.LIQUID(BOTTLE) .AND. AT(BOTTLE)
     2  .OR. THING.EQ.DWARF .AND. FOE(LOC).NE.0) STOCK = 94 ! right here
      IF (CLOSED) STOCK = 138           ! it is here somewhere
      IF (HELD(THING)) STOCK = 24       ! in hand
      CALL SAY(STOCK)
      RETURN
      END
