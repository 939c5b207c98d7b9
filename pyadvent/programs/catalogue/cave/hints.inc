C  HINTS.INC: help that costs points.
C
C  Hint H is about the rooms that have bit H set in their TRAITS.
C
C  LINGER  turns spent in those rooms; it is offered after DELAY of them
C  OFFER   the message that offers it, and ADVICE the one that gives it
C  BOUGHT  the player has had it, and pays its PRICE
C
C  Two are asked for, not offered: the CLUE on the oyster, and the
C  RULES at the start.

      PARAMETER CLUE=2, RULES=3
      LOGICAL BOUGHT
      COMMON /HINTS/ LINGER(9), DELAY(9), OFFER(9), ADVICE(9),
     1  BOUGHT(9), PRICE(9)
