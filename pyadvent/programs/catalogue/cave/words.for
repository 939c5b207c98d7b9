C  WORDS.FOR: from typed characters to words, and back to the paper.
C
C  This FORTRAN has no strings.  Text is kept in numbers: five 7-bit
C  characters fill a 36-bit word from the left, with one bit to spare.
C
C        X       Y       Z       Z       Y
C     1011000 1011001 1011010 1011010 1011001 0  =  "542633255262
C
C  So one comparison of numbers compares five letters, and that is why
C  the game looks at only the first five letters of a word.


C  GETIN reads a line into A, and leaves its first two words in WORD
C  and WORD2.  As in 1977, the first word is whatever comes before
C  the first blank, even if that is nothing; and the second is the next
C  five characters, even if a third word starts among them.

      SUBROUTINE GETIN
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'CAVE.INC'
      DIMENSION A(4)

      TYPE 100
   10 ACCEPT 110, A                     ! wait for the player
      DO 20 I = 1, 4
        CALL UNPACK(A(I), CODES(5*I-4))
   20 CONTINUE

      COLUMN = 1
      GAP = ENDOF(COLUMN)
      COLUM2 = GAP
   30 COLUM2 = COLUM2 + 1
      IF (CODES(COLUM2).EQ."40) GOTO 30          ! "40 is a blank
      IF (GAP.EQ.1 .AND. COLUM2.GT.20) GOTO 10   ! an empty line

      WORD = PACK(COLUMN, GAP-1)
      WORD2 = 0
      IF (COLUM2.LE.20) WORD2 = PACK(COLUM2, 5)
      RETURN

  100 FORMAT (' ')
  110 FORMAT (4A5)                      ! four words of five characters
      END


C  UNPACK takes the five characters out of a word.  A mask keeps the
C  seven bits of one character, and dividing by a power of two shifts
C  them to the right-hand end.  The leftmost bit is the word's sign,
C  which division drags along; the last mask wipes its trail away.

      SUBROUTINE UNPACK(PACKED, CODE)
      IMPLICIT INTEGER (A-Z)
      DIMENSION CODE(5), MASK(5), LOWBIT(5)
      DATA MASK   / "774000000000, "003760000000, "000017700000,
     1              "000000077400, "000000000376 /
      DATA LOWBIT / "004000000000, "000020000000, "000000100000,
     1              "000000000400, "000000000002 /

      DO 10 I = 1, 5
        BITS = PACKED .AND. MASK(I)
        CODE(I) = (BITS / LOWBIT(I)) .AND. "177
   10 CONTINUE
      RETURN
      END


C  PACK makes a word of the N characters from column FROM of the line,
C  cut or filled with blanks to five.  Multiplying by "200 shifts seven
C  bits to the left.  A letter's top bit will land on the sign, so a
C  word that starts with a letter is a negative number.

      INTEGER FUNCTION PACK(FROM, N)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      PACK = 0
      IF (CODES(FROM).GE."100) PACK = -1
      DO 10 I = 1, 5
        CODE = "40
        IF (I.LE.N) CODE = CODES(FROM+I-1)
        PACK = (PACK * "200) .OR. CODE
   10 CONTINUE
      PACK = PACK * 2                   ! the spare bit
      RETURN
      END


C  ENDOF is the column just after the word that starts at column FROM.

      INTEGER FUNCTION ENDOF(FROM)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      ENDOF = FROM
   10 IF (CODES(ENDOF).EQ."40 .OR. ENDOF.GT.20) RETURN
      ENDOF = ENDOF + 1
      GOTO 10
      END


C  LOOKUP is what a word means, or 0 if the game does not know it.

      INTEGER FUNCTION LOOKUP(PACKED)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      SLOT = SLOTOF(PACKED)
      LOOKUP = SENSE(SLOT)
      RETURN
      END


C  SLOTOF is a word's place in the vocabulary, or else the empty place
C  where it would go.  The word is a number, so its remainder tells
C  where to start looking, and the search is seldom longer than a step.

      INTEGER FUNCTION SLOTOF(PACKED)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      SLOTOF = PACKED .AND. "377777777777        ! without the sign
   10 SLOTOF = MOD(SLOTOF, SLOTS) + 1
      IF (KNOWN(SLOTOF).NE.PACKED .AND. KNOWN(SLOTOF).NE.0) GOTO 10
      RETURN
      END


C  ONWARD moves on from the first word to the second.

      SUBROUTINE ONWARD
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'
      INCLUDE 'CAVE.INC'

      WORD = WORD2
      COLUMN = COLUM2
      WORD2 = 0
      RETURN
      END


C  SPELL puts all of the current word into LETTER, and MARK after it,
C  ready to be quoted back to the player.

      SUBROUTINE SPELL(MARK)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'WORDS.INC'

      LENGTH = ENDOF(COLUMN) - COLUMN + 1
      DO 10 I = 1, LENGTH-1
        LETTER(I) = PACK(COLUMN+I-1, 1)
   10 CONTINUE
      LETTER(LENGTH) = MARK
      RETURN
      END


C  AGREES asks a question until the answer is yes or no, and then gives
C  the message IFYES or IFNO.

      LOGICAL FUNCTION AGREES(QUERY, IFYES, IFNO)
      IMPLICIT INTEGER (A-Z)
      COMMON /ORDER/ WORD

   10 CALL SAY(QUERY)
      CALL GETIN
      AGREES = WORD.EQ.'YES' .OR. WORD.EQ.'Y'
      IF (AGREES .OR. WORD.EQ.'NO' .OR. WORD.EQ.'N') GOTO 20
      TYPE 100
      GOTO 10

   20 IF (AGREES) CALL SAY(IFYES)
      IF (.NOT.AGREES) CALL SAY(IFNO)
      RETURN

  100 FORMAT (/' A PLAIN YES OR NO WILL DO.')
      END


C  SAY gives message N of the data file.  Message 0 is silence.

      SUBROUTINE SAY(N)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'

      IF (N.NE.0) CALL TELL(REMARK(N))
      RETURN
      END


C  DEPICT describes thing T as it looks in state S.

      SUBROUTINE DEPICT(T, S)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'

      CALL TELL(NAME(T) + 1 + S)
      RETURN
      END


C  TELL prints a passage as a new paragraph.  The data file writes >$<
C  where there is nothing to tell.

      SUBROUTINE TELL(PIECE)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'

      IF (TEXT(TEXTAT(LINEAT(PIECE))).EQ.'>$<') RETURN
      TYPE 100
      CALL RECITE(PIECE)
      RETURN

  100 FORMAT (' ')
      END


C  RECITE prints the lines of a passage.  The teletype takes the first
C  character of each as an order: a blank means "start a new line".

      SUBROUTINE RECITE(PIECE)
      IMPLICIT INTEGER (A-Z)
      INCLUDE 'TEXT.INC'

      DO 10 L = LINEAT(PIECE), LINEAT(PIECE+1)-1
        TYPE 100, (TEXT(I), I = TEXTAT(L), TEXTAT(L+1)-1)
   10 CONTINUE
      RETURN

  100 FORMAT (' ', 14A5)
      END
