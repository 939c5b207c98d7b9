C  TRAVEL.INC: the ways between rooms, and those who wander them.
C
C  The exits of room R are numbered from EXIT1(R) to EXITN(R).  Each has
C
C  LEADS   a room; or 301 to 303, a special case; or 500 plus a message
C  TEST    what must be true for it to be taken (see PASSES)
C  CUEAT   where its motion words start in CUES.  Motion 1 is any word

      COMMON /EXITS/ EXIT1(140), EXITN(140), LEADS(500), TEST(500),
     1  CUEAT(500), CUES(760)

C  Wanderers 1 to 5 are dwarves, and the sixth is the pirate.
C
C  DROOM   where each is (LIMBO if dead), and DLAST where he came from
C  CHASE   he has seen the player, and follows

      PARAMETER PIRATE=6
      LOGICAL CHASE
      COMMON /OTHERS/ DROOM(6), DLAST(6), CHASE(6)
