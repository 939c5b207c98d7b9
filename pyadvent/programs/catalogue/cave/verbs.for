C  VERBS.FOR: locks, lamps, food, books and magic.
C
C  Each routine finds VERB and THING set (THING is 0 if none was
C  named), and STOCK ready to say if nothing better comes up.


C  LOCKS serves both OPEN and LOCK.

      SUBROUTINE LOCKS
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) GOTO 10
      STOCK = 28                        ! nothing here has a lock
      IF (HERE(CLAM)) THING = CLAM
      IF (HERE(OYSTER)) THING = OYSTER
      IF (AT(DOOR)) THING = DOOR
      IF (AT(GRATE)) THING = GRATE
      IF (HERE(CHAIN) .AND. THING.NE.0) GOTO 40
      IF (HERE(CHAIN)) THING = CHAIN

   10 IF (THING.EQ.CLAM .OR. THING.EQ.OYSTER) GOTO 20
      IF ((THING.EQ.GRATE .OR. THING.EQ.CHAIN) .AND. HERE(KEYS)) GOTO 30
      IF (THING.EQ.GRATE .OR. THING.EQ.CHAIN) STOCK = 31     ! no keys
      IF (THING.EQ.CAGE) STOCK = 32     ! no lock
      IF (THING.EQ.KEYS) STOCK = 55     ! not those
      IF (THING.EQ.DOOR) STOCK = 111    ! rusted shut
      IF (THING.EQ.DOOR .AND. STATE(DOOR).EQ.1) STOCK = 54   ! OK
      CALL SAY(STOCK)
      RETURN

   20 CALL PRY
      RETURN
   30 IF (THING.EQ.GRATE) CALL LATCH
      IF (THING.EQ.CHAIN .AND. VERB.EQ.VLOCK) CALL TETHER
      IF (THING.EQ.CHAIN .AND. VERB.NE.VLOCK) CALL UNTIE
      RETURN
   40 CALL WHICH
      RETURN
      END


C  LATCH turns the key in the grate: state 0 is locked and 1 is open.
C  Messages 34 to 37 cover the four ways from one state to the next.

      SUBROUTINE LATCH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (SHUT) GOTO 10
      WAS = STATE(GRATE)
      STATE(GRATE) = 1
      IF (VERB.EQ.VLOCK) STATE(GRATE) = 0
      CALL SAY(34 + WAS + 2*STATE(GRATE))
      RETURN

   10 CALL BARRED
      RETURN
      END


C  PRY opens a shell with the trident.  Each message about the clam is
C  followed in the data file by its twin about the oyster.

      SUBROUTINE PRY
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER OPENED=124, SACK=105

      TWIN = THING - CLAM
      RESULT = OPENED + TWIN
      IF (HELD(THING)) RESULT = 120 + TWIN       ! put it down first
      IF (.NOT.HELD(TRIDEN)) RESULT = 122 + TWIN ! no tool
      IF (VERB.EQ.VLOCK) RESULT = 61             ! makes no sense
      CALL SAY(RESULT)
      IF (RESULT.NE.OPENED) RETURN

      CALL PUT(CLAM, LIMBO)
      CALL PUT(OYSTER, LOC)
      CALL PUT(PEARL, SACK)             ! it rolls to the cul-de-sac
      RETURN
      END


C  UNTIE unlocks the chain.  The chain is in state 0 when loose, 1 on
C  the bear and 2 on the wall alone.  The bear is in state 0 when
C  hungry, 1 when fed, 2 when free and 3 when dead.

      SUBROUTINE UNTIE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      EXCUSE = 0
      IF (STATE(BEAR).EQ.0) EXCUSE = 41          ! not past that bear
      IF (STATE(CHAIN).EQ.0) EXCUSE = 37         ! unlocked already
      CALL SAY(EXCUSE)
      IF (EXCUSE.NE.0) RETURN

      STATE(CHAIN) = 0
      STUCK(CHAIN) = .FALSE.
      IF (STATE(BEAR).NE.3) STATE(BEAR) = 2
      STUCK(BEAR) = STATE(BEAR).EQ.3
      CALL SAY(171)                     ! unlocked
      RETURN
      END


C  TETHER locks the chain to its wall again.

      SUBROUTINE TETHER
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      EXCUSE = 0
      IF (STATE(CHAIN).NE.0) EXCUSE = 34         ! locked already
      IF (LOC.NE.HOME(CHAIN)) EXCUSE = 173       ! nothing to lock it to
      CALL SAY(EXCUSE)
      IF (EXCUSE.NE.0) RETURN

      STATE(CHAIN) = 2
      STUCK(CHAIN) = .TRUE.
      IF (HELD(CHAIN)) CALL PUT(CHAIN, LOC)
      CALL SAY(172)                     ! locked
      RETURN
      END


C  LIGHT turns the lamp on, and shows a room that was dark.

      SUBROUTINE LIGHT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (.NOT.HERE(LAMP)) GOTO 10
      STOCK = 184                       ! no power left
      IF (POWER.LT.0) GOTO 10
      STATE(LAMP) = 1
      STOCK = 39                        ! it is on
      IF (GROPED) PHASE = SEEING
   10 CALL SAY(STOCK)
      RETURN
      END


C  DOUSE turns the lamp off.

      SUBROUTINE DOUSE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (.NOT.HERE(LAMP)) GOTO 10
      STATE(LAMP) = 0
      CALL SAY(40)                      ! it is off
      IF (DARK(LOC)) CALL SAY(16)       ! beware of pits
      RETURN

   10 CALL SAY(STOCK)
      RETURN
      END


C  WAVE makes or unmakes the crystal bridge, given the rod.

      SUBROUTINE WAVE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.ROD .AND. HELD(ROD) .AND. AT(FISSUR)
     1  .AND. .NOT.SHUT) GOTO 10
      IF (.NOT.(HELD(THING) .OR. THING.EQ.ROD .AND. HELD(TNT)))
     1  STOCK = 29                      ! not carried
      CALL SAY(STOCK)
      RETURN

   10 STATE(FISSUR) = 1 - STATE(FISSUR)
      CALL DEPICT(FISSUR, 2-STATE(FISSUR))
      RETURN
      END


C  EAT eats the food, and declines the wildlife.

      SUBROUTINE EAT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.0 .AND. HERE(FOOD)) THING = FOOD
      IF (THING.EQ.0) GOTO 10
      IF (THING.EQ.FOOD) CALL PUT(FOOD, LIMBO)
      IF (THING.EQ.FOOD) STOCK = 72     ! tasty
      IF (THING.EQ.BIRD .OR. THING.EQ.SNAKE .OR. THING.EQ.CLAM
     1  .OR. THING.EQ.OYSTER .OR. THING.EQ.DWARF .OR. THING.EQ.DRAGON
     2  .OR. THING.EQ.TROLL .OR. THING.EQ.BEAR) STOCK = 71   ! not tasty
      CALL SAY(STOCK)
      RETURN

   10 CALL WHICH
      RETURN
      END


C  FEED offers a meal.  Only the bear is grateful.

      SUBROUTINE FEED
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.EQ.SNAKE .AND. HERE(BIRD) .AND. .NOT.CLOSED) GOTO 10
      IF (THING.EQ.DWARF) GOTO 20
      IF (THING.EQ.BEAR) GOTO 30
      STOCK = 14                        ! how?
      IF (THING.EQ.BIRD) STOCK = 100    ! no seed
      IF (THING.EQ.TROLL) STOCK = 182   ! prefers gold
      IF (THING.EQ.SNAKE .OR. THING.EQ.DRAGON) STOCK = 102   ! eats you
      IF (THING.EQ.DRAGON .AND. STATE(DRAGON).NE.0) STOCK = 110
      GOTO 40

   10 CALL NOBIRD
      STOCK = 101                       ! the snake eats the bird
      GOTO 40

   20 IF (.NOT.HERE(FOOD)) GOTO 40
      ANGER = ANGER + 1
      STOCK = 103                       ! an insult to a dwarf
      GOTO 40

   30 IF (STATE(BEAR).EQ.0) STOCK = 102 ! it would rather eat you
      IF (STATE(BEAR).EQ.3) STOCK = 110 ! absurd
      IF (.NOT.HERE(FOOD)) GOTO 40
      CALL PUT(FOOD, LIMBO)
      STATE(BEAR) = 1
      STATE(AXE) = 0                    ! safe to fetch now
      STUCK(AXE) = .FALSE.
      STOCK = 168                       ! a friend for life

   40 CALL SAY(STOCK)
      RETURN
      END


C  PERUSE reads.  The thing need not be named if only one has writing.

      SUBROUTINE PERUSE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) GOTO 10
      IF (HERE(ISSUES)) CALL GUESS(ISSUES)
      IF (HERE(TABLET)) CALL GUESS(TABLET)
      IF (HERE(SCRAWL)) CALL GUESS(SCRAWL)
      IF (CLOSED .AND. HELD(OYSTER)) THING = OYSTER
      IF (THING.LE.0 .OR. DARK(LOC)) GOTO 40

   10 IF (DARK(LOC)) GOTO 30
      IF (THING.EQ.ISSUES) STOCK = 190  ! in dwarvish
      IF (THING.EQ.SCRAWL) STOCK = 191  ! wrong maze
      IF (THING.EQ.TABLET) STOCK = 196  ! well done
      IF (THING.NE.OYSTER .OR. .NOT.(HELD(OYSTER) .AND. CLOSED)) GOTO 20
      STOCK = 194                       ! the same as before
      IF (BOUGHT(CLUE)) GOTO 20
      BOUGHT(CLUE) = AGREES(192, 193, 54)        ! read it, at a price?
      RETURN

   20 CALL SAY(STOCK)
      RETURN
   30 CALL ABSENT
      RETURN
   40 CALL WHICH
      RETURN
      END


C  GUESS offers T as the thing that the player meant.  A second guess
C  spoils the first, and leaves THING negative.

      SUBROUTINE GUESS(T)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) THING = -1
      IF (THING.EQ.0) THING = T
      RETURN
      END


C  FEEFIE hears one word of the giant's chant.  CHANT counts the words
C  so far, and SUNG is the turn of the last: they must come in a row.

      SUBROUTINE FEEFIE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      DIMENSION VERSE(4)
      DATA VERSE / 'FEE', 'FIE', 'FOE', 'FOO' /

      IF (SUNG.NE.TURNS-1) CHANT = 0
      IF (WORD.NE.VERSE(CHANT+1)) GOTO 10
      CHANT = MOD(CHANT+1, 4)
      SUNG = TURNS
      IF (CHANT.NE.0) CALL SAY(54)      ! OK so far
      IF (CHANT.EQ.0) CALL RECALL
      RETURN

   10 IF (CHANT.EQ.0) CALL SAY(42)      ! nothing happens
      IF (CHANT.NE.0) CALL SAY(151)     ! start again
      RETURN
      END


C  RECALL brings the golden eggs back to the giant's room.  If they
C  paid a toll that is not yet used, the troll takes back his leave.

      SUBROUTINE RECALL
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      NEST = HOME(EGGS)
      IF (WHERE(EGGS).EQ.NEST .OR. HELD(EGGS) .AND. LOC.EQ.NEST)
     1  GOTO 10
      IF (WHERE(EGGS).EQ.LIMBO .AND. WHERE(TROLL).EQ.LIMBO
     1  .AND. STATE(TROLL).EQ.0) STATE(TROLL) = 1
      SEEN = 2                          ! from afar
      IF (HERE(EGGS)) SEEN = 1          ! going
      IF (LOC.EQ.NEST) SEEN = 0         ! coming
      CALL PUT(EGGS, NEST)
      CALL DEPICT(EGGS, SEEN)
      RETURN

   10 CALL SAY(42)                      ! nothing happens
      RETURN
      END
