C  LOAD.FOR: reading the data file.
C
C  ADVENT.DAT is in numbered sections, each ended by a line with -1.
C  Every line starts with a number and a tab.  In a FORMAT, I with no
C  width reads a number of any length, and gives 0 past the line's end.


C  LOAD reads sections 1 to 11.  Section 12 is for wizards only.

      SUBROUTINE LOAD
      IMPLICIT INTEGER (A-Z)

      OPEN (UNIT=1, FILE='ADVENT.DAT', ACCESS='SEQIN')
      DO 10 I = 1, 11
        READ (1, 100) PART
        IF (PART.LE.2 .OR. PART.EQ.5 .OR. PART.EQ.6 .OR. PART.EQ.10)
     1    CALL RDTEXT(PART)
        IF (PART.EQ.3) CALL RDEXIT
        IF (PART.EQ.4) CALL RDWORD
        IF (PART.GE.7 .AND. PART.NE.10) CALL RDFACT(PART)
   10 CONTINUE
      CLOSE (UNIT=1)
      RETURN

  100 FORMAT (I)
      END


C  RDTEXT reads a section of prose.  Lines in a row that have the same
C  number N make one passage.

      SUBROUTINE RDTEXT(PART)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'
      DATA TEXTAT(1) / 1 /

      PRIOR = -1
   10 START = TEXTAT(LINES+1)
      READ (1, 100) N, (TEXT(I), I = START, START+13)
      IF (N.EQ.-1) RETURN
      LINES = LINES + 1
      FREE = START + 14
   20 FREE = FREE - 1                   ! blanks at the end are not kept
      IF (TEXT(FREE).EQ.' ') GOTO 20
      TEXTAT(LINES+1) = FREE + 1
      IF (N.NE.PRIOR) CALL ENROL(PART, N)
      LINEAT(PIECES+1) = LINES + 1
      PRIOR = N
      GOTO 10

  100 FORMAT (I, 14A5)
      END


C  ENROL starts a new passage, and notes what it is for.  In section 5
C  a thing's name is followed by its states, numbered 000, 100, ...

      SUBROUTINE ENROL(PART, N)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'

      PIECES = PIECES + 1
      LINEAT(PIECES) = LINES
      IF (PART.EQ.1) LONG(N) = PIECES
      IF (PART.EQ.2) SHORT(N) = PIECES
      IF (PART.EQ.5 .AND. MOD(N, 100).NE.0) NAME(N) = PIECES
      IF (PART.EQ.6) REMARK(N) = PIECES
      IF (PART.NE.10) RETURN
      RANKS = RANKS + 1
      RANK(RANKS) = PIECES
      UPTO(RANKS) = N
      RETURN
      END


C  RDEXIT reads the exits, one to a line: the room, 1000 times the test
C  plus where it leads, and up to ten motions.

      SUBROUTINE RDEXIT
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TRAVEL.INC'
      INCLUDE 'CAVE.INC'

      E = 0
      C = 1
   10 CUEAT(E+1) = C
      READ (1, 100) R, CODE, (CUES(I), I = C, C+10)
      IF (R.EQ.-1) RETURN
      E = E + 1
      IF (EXIT1(R).EQ.0) EXIT1(R) = E
      EXITN(R) = E
      TEST(E) = CODE / 1000
      LEADS(E) = MOD(CODE, 1000)
      IF (CUES(C).EQ.1) TRAITS(R) = CHUTE
   20 C = C + 1
      IF (CUES(C).NE.0) GOTO 20
      GOTO 10

  100 FORMAT (13I)
      END


C  RDWORD reads the vocabulary.  A word's first meaning is the one kept.

      SUBROUTINE RDWORD
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

   10 READ (1, 100) N, PACKED
      IF (N.EQ.-1) RETURN
      SLOT = SLOTOF(PACKED)
      IF (KNOWN(SLOT).EQ.0) SENSE(SLOT) = N
      KNOWN(SLOT) = PACKED
      GOTO 10

  100 FORMAT (I, A5)
      END


C  RDFACT reads a section whose lines are a number N and a list.

      SUBROUTINE RDFACT(PART)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'HINTS.INC'
      INCLUDE 'CAVE.INC'
      DIMENSION FACT(10)

   10 READ (1, 100) N, FACT
      IF (N.EQ.-1) RETURN
      GOTO (20, 30, 40, 10, 60), PART - 6

C  Section 7: where thing N starts; then a second room, or -1 if stuck.
   20 HOME(N) = FACT(1)
      HOME(N+FAR) = FACT(2)
      GOTO 10

C  Section 8: the stock answer of verb N.
   30 USUAL(N) = FACT(1)
      GOTO 10

C  Section 9: rooms that have bit N among their traits.
   40 DO 50 I = 1, 10
        R = FACT(I)
        IF (R.NE.0) TRAITS(R) = TRAITS(R) .OR. 2**N
   50 CONTINUE
      GOTO 10

C  Section 11: hint N.
   60 DELAY(N) = FACT(1)
      PRICE(N) = FACT(2)
      OFFER(N) = FACT(3)
      ADVICE(N) = FACT(4)
      GOTO 10

  100 FORMAT (11I)
      END
