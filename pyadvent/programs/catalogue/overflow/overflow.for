C  36-BIT OVERFLOW
C
C  An integer is a sign and 35 more bits, in two's complement.  A result
C  that does not fit is no error: the machine makes a note of it, and
C  carries on with the wrong number.

      IMPLICIT INTEGER (A-Z)

C  One more than the largest integer carries into the sign bit.

      TYPE 1
1     FORMAT(' COUNTING PAST THE TOP', 9X, 'OCTAL')
      NUMBER = "377777777776
      DO 10 STEP = 1, 4
        TYPE 2, NUMBER, NUMBER
2       FORMAT(1X, I21, O14)
        NUMBER = NUMBER + 1
10    CONTINUE

C  OVERFL reads the note and rubs it out: it gives 1 if there has been
C  an overflow, and 2 if not.  This call forgets the one above.

      CALL OVERFL(NOTE)

C  A product that is too large keeps its sign and its low 35 bits, so it
C  can look right.  A REAL has fewer digits, but reaches much further.

      CALL FACTOR
      END

      SUBROUTINE FACTOR
      INTEGER WHOLE
      TYPE 1
1     FORMAT(/'  N  N! AS AN INTEGER      AS A REAL')
      WHOLE = 1
      ROUGH = 1.0
      DO 10 N = 1, 20
        WHOLE = WHOLE * N
        ROUGH = ROUGH * N
        IF (N .GE. 10) TYPE 2, N, WHOLE, ROUGH
2       FORMAT(1X, I2, I18, 1PE15.6)
        CALL OVERFL(NOTE)
        IF (NOTE .EQ. 1) GOTO 20
10    CONTINUE
      RETURN

20    TYPE 21, N
21    FORMAT(1X, I2, '! DOES NOT FIT IN A WORD.')
      RETURN
      END
