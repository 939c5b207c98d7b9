C  COMMAND.FOR: from words to a verb and a thing.
C
C  There is no grammar.  Each word is acted on as it comes: a motion
C  moves at once, while a verb and a thing wait for each other, in
C  either order, even from one line to the next.


C  PROMPT does the chores between two commands, and reads the next.

      SUBROUTINE PROMPT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (HALF) GOTO 10
      VERB = 0
      THING = 0
   10 CALL COACH
      IF (CLOSED) CALL NOTICE
      GROPED = DARK(LOC)
      IF (BLADE.GT.0 .AND. BLADE.NE.LOC) BLADE = 0
      WASTED = ROLL(1)                  ! so that every command
      CALL GETIN                        !   changes the player's luck
      PHASE = DOING
      RETURN
      END


C  OBEY plays one turn.  Unless something sets PHASE otherwise, the
C  next thing will be to ask for another command.

      SUBROUTINE OBEY
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      PHASE = ASKING
      HALF = .FALSE.
      TURNS = TURNS + 1

C  One word after a bare SAY is the word to be said, and takes no time.

      IF (VERB.EQ.VSAY .AND. WORD2.NE.0) VERB = 0
      IF (VERB.EQ.VSAY) GOTO 10
      CALL TICK
      IF (PHASE.NE.ASKING) RETURN       ! the cave has just closed

C  A few pairs of words do not mean what they would one by one.

      IF (WORD.EQ.'ENTER' .AND.
     1  (WORD2.EQ.'STREA' .OR. WORD2.EQ.'WATER')) GOTO 20
      IF (WORD.EQ.'ENTER' .AND. WORD2.NE.0) CALL ONWARD
      IF ((WORD.EQ.'WATER' .OR. WORD.EQ.'OIL') .AND.
     1  (WORD2.EQ.'PLANT' .AND. AT(PLANT) .OR.
     2   WORD2.EQ.'DOOR' .AND. AT(DOOR))) WORD2 = 'POUR'
   10 CALL PARSE
      RETURN

   20 IF (POOL(LOC).EQ.WATER) CALL SAY(70)       ! wet feet
      IF (POOL(LOC).NE.WATER) CALL SAY(43)       ! enter it where?
      RETURN
      END


C  PARSE looks up each word, and acts as soon as it has enough.

      SUBROUTINE PARSE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      LOGICAL MAGIC, FOUND

      IF (VERB.EQ.VSAY) GOTO 70
   10 IF (WORD.EQ.'WEST') CALL NAG
   20 MEANS = LOOKUP(WORD)
      IF (MEANS.EQ.0) GOTO 80
      N = MOD(MEANS, 1000)
      GOTO (30, 40, 50, 60), MEANS/1000 + 1      ! by kind of word

C  A motion.
   30 CALL GO(N)
      RETURN

C  A thing.
   40 THING = N
      IF (.NOT.FOUND(N)) RETURN
      IF (WORD2.NE.0) GOTO 55
      IF (VERB.NE.0) GOTO 52
      CALL WHATDO
      RETURN

C  A verb.
   50 CALL CHOOSE(N)
      IF (VERB.EQ.VSAY) THING = 0
      IF (WORD2.NE.0) GOTO 55
   52 CALL ACT
      RETURN

C  There is a second word.
   55 CALL ONWARD
      IF (VERB.EQ.VSAY) GOTO 70
      GOTO 10

C  A word that only has an answer, like HELP.
   60 CALL SAY(N)
      RETURN

C  A word to be said aloud.  Saying a magic word is using it.
   70 IF (MAGIC(WORD)) GOTO 20
      CALL ECHO
      RETURN

   80 CALL PUZZLE
      RETURN
      END


C  FOUND is true if the command can go on with thing T.  If it cannot,
C  the player has been answered.

      LOGICAL FUNCTION FOUND(T)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'
      PARAMETER VALLEY=4, SLIT=7, TODIP=63, TOGATE=64

      FOUND = .TRUE.
      IF (HERE(T) .OR. AT(T)) RETURN
      IF (T.EQ.DWARF .AND. FOE(LOC).NE.0) RETURN
      IF (T.EQ.POOL(LOC)) RETURN
      IF (T.EQ.LIQUID(BOTTLE) .AND. HERE(BOTTLE)) RETURN

C  Two things go by the name of another.

      IF (T.EQ.PLANT .AND. AT(STALK) .AND. STATE(STALK).NE.0)
     1  THING = STALK
      IF (T.EQ.ROD .AND. HERE(TNT)) THING = TNT
      IF (THING.NE.T) RETURN

C  Near the grate, its name is a way of going there.

      FOUND = .FALSE.
      IF (T.NE.GRATE) GOTO 10
      IF (LOC.EQ.ROAD .OR. LOC.EQ.VALLEY .OR. LOC.EQ.SLIT)
     1  CALL GO(TODIP)
      IF (LOC.GT.INSIDE .AND. LOC.LT.DEEP) CALL GO(TOGATE)
      IF (PHASE.EQ.MOVING) RETURN

   10 IF (T.EQ.KNIFE .AND. BLADE.EQ.LOC) GOTO 20
      FOUND = (VERB.EQ.VFIND .OR. VERB.EQ.VLIST) .AND. WORD2.EQ.0
      IF (.NOT.FOUND) CALL ABSENT
      RETURN

   20 CALL SAY(116)                     ! thrown knives vanish
      BLADE = -1
      RETURN
      END


C  CHOOSE makes V the verb of the command.

      SUBROUTINE CHOOSE(V)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'CAVE.INC'

      VERB = V
      STOCK = USUAL(V)
      RETURN
      END


C  ACT calls the routine for the verb.  A computed GOTO picks the
C  first label of its list for verb 1, the second for verb 2, and so
C  on.  There is one list for a verb with a thing, and one for a verb
C  alone.  Labels 1 to 31 are the verbs' own numbers.

      SUBROUTINE ACT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      IF (THING.NE.0) GOTO
     1  ( 1,  2, 90,  4,  5,  4,  7,  8,  9, 90, 90, 12, 13, 14, 15, 16,
     2   17, 90, 19, 19, 21, 22, 23, 90, 90, 90, 27, 28, 29, 90, 90),
     3  VERB
      GOTO
     1  ( 1, 80, 80,  4,  5,  4,  7,  8, 80, 80, 90, 12, 13, 14, 15, 80,
     2   80, 18, 80, 20, 80, 22, 23, 24, 25, 26, 27, 80, 80, 30, 31),
     3  VERB

    1 CALL TAKE
      RETURN
    2 CALL DROP
      RETURN
    4 CALL LOCKS                        ! OPEN and LOCK
      RETURN
    5 CALL SAY(54)                      ! NOTHING is easily done
      RETURN
    7 CALL LIGHT
      RETURN
    8 CALL DOUSE
      RETURN
    9 CALL WAVE
      RETURN
   12 CALL ATTACK
      RETURN
   13 CALL POUR
      RETURN
   14 CALL EAT
      RETURN
   15 CALL DRINK
      RETURN
   16 IF (THING.NE.LAMP) STOCK = 76     ! RUB never does anything
      GOTO 90
   17 CALL THROW
      RETURN
   18 CALL RESIGN(22)                   ! QUIT
      RETURN
   19 CALL SEEK                         ! FIND
      RETURN
   20 CALL LIST                         ! INVENTORY
      RETURN
   21 CALL FEED
      RETURN
   22 CALL FILL
      RETURN
   23 CALL BLAST
      RETURN
   24 CALL REPORT                       ! SCORE
      RETURN
   25 CALL FEEFIE
      RETURN
   26 CALL TERSE                        ! BRIEF
      RETURN
   27 CALL PERUSE                       ! READ
      RETURN
   28 CALL BREAK
      RETURN
   29 CALL WAKE
      RETURN
   30 CALL LEAVE                        ! SUSPEND
      RETURN
   31 TYPE 100                          ! HOURS
      RETURN

   80 CALL WHICH                        ! the verb needs a thing
      RETURN
   90 CALL SAY(STOCK)
      RETURN

  100 FORMAT (/' THIS CAVE KEEPS NO HOURS.  COME WHENEVER YOU LIKE.')
      END


C  WHICH asks for the thing that a verb lacks.

      SUBROUTINE WHICH
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'CAVE.INC'

      CALL SPELL('?')
      TYPE 100, (LETTER(I), I = 1, LENGTH)
      THING = 0
      HALF = .TRUE.
      RETURN

  100 FORMAT (/' WHAT SHOULD I ', 21A1)
      END


C  WHATDO asks for the verb that a thing lacks.

      SUBROUTINE WHATDO
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'CAVE.INC'

      CALL SPELL('?')
      TYPE 100, (LETTER(I), I = 1, LENGTH)
      HALF = .TRUE.
      RETURN

  100 FORMAT (/' WHAT SHOULD I DO ABOUT THE ', 21A1)
      END


C  ABSENT says that the thing named is not to be seen.

      SUBROUTINE ABSENT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      CALL SPELL('.')
      TYPE 100, (LETTER(I), I = 1, LENGTH)
      RETURN

  100 FORMAT (/' I LOOK AROUND, BUT FIND NO ', 21A1)
      END


C  ECHO says a word that has no power.

      SUBROUTINE ECHO
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      CALL SPELL('!')
      TYPE 100, (LETTER(I), I = 1, LENGTH)
      RETURN

  100 FORMAT (/' YOU CALL OUT: ', 21A1)
      END


C  MAGIC is true of XYZZY, PLUGH, PLOVER and the giant's FEE FIE FOE.

      LOGICAL FUNCTION MAGIC(PACKED)
      IMPLICIT INTEGER (A-Z)

      M = LOOKUP(PACKED)
      MAGIC = M.EQ.62 .OR. M.EQ.65 .OR. M.EQ.71 .OR. M.EQ.2025
      RETURN
      END


C  PUZZLE answers an unknown word, in one of three ways.  The answer
C  replaces the stock answer of a verb that is waiting, as it did in
C  Woods's program.

      SUBROUTINE PUZZLE
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      STOCK = 60                        ! not a word I know
      IF (CHANCE(20)) STOCK = 61        ! a short answer
      IF (CHANCE(20)) STOCK = 13        ! not understood
      CALL SAY(STOCK)
      HALF = .TRUE.
      RETURN
      END


C  NAG points out, the tenth time, that W is short for WEST.

      SUBROUTINE NAG
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'CAVE.INC'

      WESTS = WESTS + 1
      IF (WESTS.EQ.10) CALL SAY(17)
      RETURN
      END
