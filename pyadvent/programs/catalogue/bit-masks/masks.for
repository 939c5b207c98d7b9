C  BIT MASKS
C
C  The logical operators work on all 36 bits of a word at once.  Give
C  each thing a bit of its own, and one word holds a whole set of them.
C  A " begins a number in octal, where each digit is three bits.

      IMPLICIT INTEGER (A-Z)
      PARAMETER KEYS="1, LAMP="2, FOOD="4, ROD="10, BIRD="20, GOLD="40

      PACK = 0
      CALL SHOW('START WITH NONE', PACK)

C  .OR. turns bits on.

      PACK = PACK .OR. KEYS .OR. LAMP .OR. BIRD
      CALL SHOW('TAKE THREE     ', PACK)

C  .AND. with the opposite of a mask turns its bits off.

      PACK = PACK .AND. .NOT. KEYS
      CALL SHOW('DROP THE KEYS  ', PACK)

C  .XOR. flips them: the bird goes and the gold comes.

      PACK = PACK .XOR. (BIRD .OR. GOLD)
      CALL SHOW('SWAP BIRD, GOLD', PACK)

C  In two's complement, a number and its negative share one bit alone:
C  the lowest that is on.

      CALL SHOW('THE LOWEST BIT ', PACK .AND. -PACK)
      END

C  Print a caption of three words, and what is in a set.

      SUBROUTINE SHOW(CAPTN, SET)
      IMPLICIT INTEGER (A-Z)
      DIMENSION CAPTN(3), NAME(6), BIT(6), LIST(6)
      DATA NAME /'GOLD', 'BIRD', 'ROD', 'FOOD', 'LAMP', 'KEYS'/

C  .AND. tests a bit.  Compare the result with zero: by itself, IF
C  takes only a negative word as true.

      DO 10 N = 1, 6
        BIT(N) = 0
        LIST(N) = '-'
        IF ((SET .AND. 2**(6 - N)) .EQ. 0) GOTO 10
        BIT(N) = 1
        LIST(N) = NAME(N)
10    CONTINUE
      TYPE 11, CAPTN, BIT, LIST
11    FORMAT(1X, 3A5, 2X, 3I1, 1X, 3I1, 2X, 6A5)
      RETURN
      END
