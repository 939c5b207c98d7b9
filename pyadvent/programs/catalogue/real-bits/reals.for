C  A REAL'S BITS
C
C  A real is one word too.  Its value is fraction * 2**(exponent - 128),
C  where the fraction is at least a half and less than one:
C
C      |sign| exponent: 8 bits | fraction: 27 bits |
C
C  EQUIVALENCE gives that word a second name, of another type, so that
C  its bits can be read with no conversion.

      REAL X
      INTEGER WORD, SIZE, POWER, FRACT, BIT(27)
      EQUIVALENCE (X, WORD)

10    TYPE 11
11    FORMAT(/' TYPE A NUMBER, SUCH AS 0.1, OR NOTHING TO STOP.')
      ACCEPT 12, X
12    FORMAT(F)
      IF (WORD .EQ. 0) STOP

      TYPE 13, WORD
13    FORMAT(' THE WORD IN OCTAL  ', O12)

C  A negative real is the two's complement of the whole positive word,
C  so the instructions that compare integers serve for reals as well.

      SIZE = IABS(WORD)
      IF (WORD .LT. 0) TYPE 14, SIZE
14    FORMAT(' WHICH IS MINUS     ', O12)

      POWER = SIZE / 2**27 - 128
      FRACT = SIZE .AND. "777777777
      DO 20 N = 1, 27
        BIT(N) = MOD(FRACT / 2**(27 - N), 2)
20    CONTINUE

      TYPE 21, BIT, FRACT / 2.0**27, POWER
21    FORMAT(' FRACTION IN BINARY .', 27I1 /
     1       ' SO ITS SIZE IS     ', F11.9, ' TIMES 2 TO THE', I5)
      GOTO 10
      END
