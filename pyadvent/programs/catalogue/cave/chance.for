C  CHANCE.FOR: random numbers.
C
C  All the luck in the game comes from one number, SEED, which starts
C  from the clock and is stirred by each roll.  The numbers, and the
C  moments at which they are drawn, are those of Woods's program.  So
C  the same clock and the same commands give the same game in both,
C  and that is why some rolls are made whose result is not needed.


C  ROLL is a number from 0 to SIDES-1.  SEED is multiplied, cut to its
C  low 20 bits, and read as a fraction of 2**20.

      INTEGER FUNCTION ROLL(SIDES)
      IMPLICIT INTEGER (A-Z)
      COMMON /LUCK/ SEED

      SEED = (SEED * 1021) .AND. "3777777
      ROLL = SIDES * SEED / "4000000
      RETURN
      END


C  CHANCE is true ODDS times in 100.

      LOGICAL FUNCTION CHANCE(ODDS)
      IMPLICIT INTEGER (A-Z)

      CHANCE = ROLL(100).LT.ODDS
      RETURN
      END


C  SOW starts SEED from the minute, and stirs it for as long as the
C  date says.  TIME gives characters, such as '14:05', and the low four
C  bits of a digit's code are its value.

      SUBROUTINE SOW
      IMPLICIT INTEGER (A-Z)
      COMMON /LUCK/ SEED
      DIMENSION C(5)
      NUMBER(I) = 10*(C(I) .AND. "17) + (C(I+1) .AND. "17)

      CALL TIME(NOW)
      CALL UNPACK(NOW, C)
      SEED = 18*(60*NUMBER(1) + NUMBER(4)) + 5
      CALL TODAY(DAYS)
      DO 10 I = 1, 1000 + MOD(DAYS, 1000)
        WASTED = ROLL(1)
   10 CONTINUE
      RETURN
      END


C  TODAY counts the days since 1977 began.  DATE gives two words of
C  characters, such as '31-MAR-77'.  The codes of a month's last two
C  letters add up to a number that no other month has.

      SUBROUTINE TODAY(DAYS)
      IMPLICIT INTEGER (A-Z)
      DIMENSION STAMP(2), C(10), SUM(12), BEFORE(12)
      DATA SUM / 15, 7, 19, 34, 26, 35, 33, 28, 21, 23, 37, 8 /
      DATA BEFORE / 0,31,59,90,120,151,181,212,243,273,304,334 /
      NUMBER(I) = 10*(C(I) .AND. "17) + (C(I+1) .AND. "17)

      CALL DATE(STAMP)
      CALL UNPACK(STAMP(1), C(1))
      CALL UNPACK(STAMP(2), C(6))
      MONTH = 0
   10 MONTH = MONTH + 1
      IF (SUM(MONTH).NE.(C(5) .AND. "37) + (C(6) .AND. "37)) GOTO 10

      YEARS = NUMBER(8) - 77
      DAYS = 365*YEARS + YEARS/4 + BEFORE(MONTH) + NUMBER(1) - 1
      IF (MOD(YEARS, 4).EQ.3 .AND. MONTH.GT.2) DAYS = DAYS + 1
      RETURN
      END
