C  NIM
C
C  Two players take turns to remove coins from one of three heaps, and
C  whoever takes the last coin wins.  The whole secret is .XOR.: leave
C  heaps whose exclusive or is zero, and every reply will spoil that.

      IMPLICIT INTEGER (A-Z)
      LOGICAL EMPTY
      COMMON HEAP(3)
      DATA HEAP /3, 5, 7/

      EMPTY(DUMMY) = HEAP(1) + HEAP(2) + HEAP(3) .EQ. 0

      TYPE 1
1     FORMAT(' NIM.  TAKE AS MANY COINS AS YOU LIKE FROM ONE HEAP.' /
     1       ' WHOEVER TAKES THE LAST COIN WINS.')

10    CALL DRAW
      CALL PLAYER
      IF (EMPTY(0)) GOTO 20
      CALL REPLY
      IF (.NOT. EMPTY(0)) GOTO 10
      TYPE 11
11    FORMAT(' I WIN.')
      STOP

20    TYPE 21
21    FORMAT(' YOU WIN.')
      END

C  Show the heaps.  A loop always runs at least once, even in a TYPE,
C  so an empty heap needs a statement of its own.

      SUBROUTINE DRAW
      IMPLICIT INTEGER (A-Z)
      COMMON HEAP(3)
      TYPE 1
1     FORMAT(1X)
      DO 10 N = 1, 3
        IF (HEAP(N) .EQ. 0) TYPE 2, N
        IF (HEAP(N) .GT. 0) TYPE 2, N, ('O', COIN = 1, HEAP(N))
2       FORMAT(' HEAP', I2, ':', 7(1X, A1))
10    CONTINUE
      RETURN
      END

C  Ask for a move until it is a legal one.  An I with no width reads a
C  number of any length.

      SUBROUTINE PLAYER
      IMPLICIT INTEGER (A-Z)
      COMMON HEAP(3)
10    TYPE 11
11    FORMAT(' WHICH HEAP, AND HOW MANY?  FOR EXAMPLE: 2 4')
      ACCEPT 12, N, TAKEN
12    FORMAT(2I)
      IF (N .LT. 1 .OR. N .GT. 3) GOTO 10
      IF (TAKEN .LT. 1 .OR. TAKEN .GT. HEAP(N)) GOTO 10
      HEAP(N) = HEAP(N) - TAKEN
      RETURN
      END

C  The machine's move.

      SUBROUTINE REPLY
      IMPLICIT INTEGER (A-Z)
      COMMON HEAP(3)
      ODD = HEAP(1) .XOR. HEAP(2) .XOR. HEAP(3)

C  Flipping the ODD bits of any one heap would bring ODD to zero.  Look
C  for a heap that this makes smaller.

      DO 10 N = 1, 3
        TAKEN = HEAP(N) - (HEAP(N) .XOR. ODD)
        IF (TAKEN .GT. 0) GOTO 30
10    CONTINUE

C  There is none, so take one coin and hope for a slip.

      TAKEN = 1
      DO 20 N = 1, 3
        IF (HEAP(N) .GT. 0) GOTO 30
20    CONTINUE

30    HEAP(N) = HEAP(N) - TAKEN
      TYPE 31, TAKEN, N
31    FORMAT(' I TAKE', I2, ' FROM HEAP', I2, '.')
      RETURN
      END
