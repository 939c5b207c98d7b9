C  FIGHT.FOR: attacking, throwing and breaking.


C  ATTACK mostly gets a remark.  If no target is named, it takes the
C  one enemy that is here, or failing that the one harmless creature.

      SUBROUTINE ATTACK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) GOTO 10
      IF (FOE(LOC).NE.0) CALL GUESS(DWARF)
      IF (HERE(SNAKE)) CALL GUESS(SNAKE)
      IF (AT(DRAGON) .AND. STATE(DRAGON).EQ.0) CALL GUESS(DRAGON)
      IF (AT(TROLL)) CALL GUESS(TROLL)
      IF (HERE(BEAR) .AND. STATE(BEAR).EQ.0) CALL GUESS(BEAR)
      IF (THING.NE.0) GOTO 10
      IF (HERE(BIRD) .AND. VERB.NE.VTHROW) CALL GUESS(BIRD)
      IF (HERE(CLAM) .OR. HERE(OYSTER)) CALL GUESS(CLAM)

   10 IF (THING.LT.0) GOTO 30
      IF (THING.EQ.DRAGON .AND. STATE(DRAGON).EQ.0) GOTO 20
      IF (THING.EQ.DWARF .AND. CLOSED) CALL UPROAR
      IF (THING.EQ.BIRD .AND. .NOT.CLOSED) CALL NOBIRD
      IF (THING.EQ.0) STOCK = 44        ! nothing to attack
      IF (THING.EQ.BIRD) STOCK = 45     ! it dies
      IF (THING.EQ.BIRD .AND. CLOSED) STOCK = 137            ! let it be
      IF (THING.EQ.SNAKE) STOCK = 46    ! too risky
      IF (THING.EQ.DWARF) STOCK = 49    ! with no weapon?
      IF (THING.EQ.CLAM .OR. THING.EQ.OYSTER) STOCK = 150 ! hard shell
      IF (THING.EQ.TROLL) STOCK = 157   ! hard hide
      IF (THING.EQ.BEAR) STOCK = 165 + (STATE(BEAR)+1)/2 ! by its mood
      IF (THING.EQ.DRAGON) STOCK = 167  ! dead already
      CALL SAY(STOCK)
      RETURN

   20 CALL DARE
      RETURN
   30 CALL WHICH
      RETURN
      END


C  DARE asks whether the player means to fight a dragon bare-handed.
C  It sounds like a jeer, so any answer but yes is a new command.
C
C  The dragon's canyon is really three rooms: one on each side of the
C  living beast, and one between them for when it is dead.

      SUBROUTINE DARE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER CANYON=120

      CALL SAY(49)                      ! with no weapon?
      CALL GETIN
      VERB = 0
      THING = 0
      PHASE = DOING
      IF (WORD.NE.'YES' .AND. WORD.NE.'Y') RETURN

      CALL DEPICT(DRAGON, 1)
      STATE(DRAGON) = 2
      STATE(RUG) = 0
      STUCK(RUG) = .FALSE.
      CALL PUT(DRAGON+FAR, LIMBO)
      CALL PUT(RUG+FAR, LIMBO)
      CALL PUT(DRAGON, CANYON)
      CALL PUT(RUG, CANYON)
      DO 10 T = 1, THINGS
        IF (WHERE(T).EQ.HOME(DRAGON) .OR. WHERE(T).EQ.HOME(DRAGON+FAR))
     1    CALL PUT(T, CANYON)
   10 CONTINUE
      LOC = CANYON
      CALL STAY
      RETURN
      END


C  THROW is DROP, but for the axe, the troll's toll and the bear's meal.

      SUBROUTINE THROW
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (.NOT.HELD(THING)) GOTO 10
      IF (THING.GE.GOLD .AND. AT(TROLL)) GOTO 20
      IF (THING.EQ.FOOD .AND. HERE(BEAR)) GOTO 30
      IF (THING.EQ.AXE) GOTO 40
   10 CALL DROP
      RETURN

   20 CALL PUT(THING, LIMBO)
      CALL GUARD(NOTROL)
      CALL SAY(159)                     ! the troll runs off with it
      RETURN

   30 THING = BEAR
      CALL FEED
      RETURN

   40 CALL HURL
      RETURN
      END


C  HURL throws the axe, which kills a dwarf two times in three.

      SUBROUTINE HURL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      D = FOE(LOC)
      IF (D.NE.0) GOTO 10
      RESULT = 152                      ! it bounces off
      IF (AT(DRAGON) .AND. STATE(DRAGON).EQ.0) GOTO 20
      RESULT = 158                      ! it is tossed back
      IF (AT(TROLL)) GOTO 20
      IF (HERE(BEAR) .AND. STATE(BEAR).EQ.0) GOTO 30
      THING = 0
      CALL ATTACK
      RETURN

   10 RESULT = 48                       ! he dodges
      IF (ROLL(3).EQ.0) GOTO 20
      DROOM(D) = LIMBO
      CHASE(D) = .FALSE.
      SLAIN = SLAIN + 1
      RESULT = 47                       ! a kill
      IF (SLAIN.EQ.1) RESULT = 149      ! the first is told at length

   20 CALL SAY(RESULT)
      CALL PUT(AXE, LOC)
      CALL STAY
      RETURN

   30 CALL SAY(164)                     ! it lands by the bear
      CALL PUT(AXE, LOC)
      STATE(AXE) = 1
      STUCK(AXE) = .TRUE.
      CALL PUT(BEAR, LOC)               ! to be told first
      RETURN
      END


C  BREAK can break the vase, and the mirror in the repository.

      SUBROUTINE BREAK
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.MIRROR .AND. CLOSED) GOTO 20
      IF (THING.EQ.MIRROR) STOCK = 148  ! out of reach
      IF (THING.NE.VASE .OR. STATE(VASE).NE.0) GOTO 10
      IF (HELD(VASE)) CALL PUT(VASE, LOC)
      STATE(VASE) = 2
      STUCK(VASE) = .TRUE.
      STOCK = 198                       ! smashed
   10 CALL SAY(STOCK)
      RETURN

   20 CALL SAY(197)                     ! a very loud crash
      CALL UPROAR
      END
