C  PACKED TEXT
C
C  FORTRAN IV has no type for text.  The format A5 packs five 7-bit
C  characters into one 36-bit word, from the left, with a bit to spare:
C
C      | first | second| third | fourth| fifth |0|
C
C  The word is then an integer like any other.

      IMPLICIT INTEGER (A-Z)
      DIMENSION CODE(5), LETTER(5)

10    TYPE 11
11    FORMAT(/' TYPE A WORD, OR NOTHING TO STOP.')
      ACCEPT 12, WORD
12    FORMAT(A5)

C  A short word is filled with blanks.  So is a literal.

      IF (WORD .EQ. ' ') STOP

C  Bring each character to the right-hand end, and keep seven bits.
C  To print it, A1 wants it at the left-hand end again.

      DO 20 N = 1, 5
        CALL SHIFT(WORD, 7*N - 36, MOVED)
        CODE(N) = MOVED .AND. "177
        CALL SHIFT(CODE(N), 29, LETTER(N))
20    CONTINUE

      TYPE 21, LETTER, CODE, WORD, WORD
21    FORMAT(' CHARACTERS  ', 5(4X, A1) /
     1       ' OCTAL CODES ', 5(2X, O3) /
     2       ' THE WORD IN OCTAL  ', O18 /
     3       ' AS AN INTEGER      ', I18)

C  A letter's code is 101 octal or more, so its top bit is on.  In the
C  first character, that bit is the word's sign.

      IF (WORD .LT. 0) TYPE 22
22    FORMAT(' IT IS NEGATIVE: THE FIRST CHARACTER SETS THE SIGN BIT.')
      GOTO 10
      END
