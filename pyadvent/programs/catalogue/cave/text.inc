C  TEXT.INC: all the prose of the data file, kept in three layers.
C
C  TEXT    the characters, five to a word
C  TEXTAT  for each line, where it starts in TEXT
C  LINEAT  for each passage, its first line
C
C  Each ends where the next one starts.  The rest are passage numbers:
C
C  LONG, SHORT  the descriptions of each room (SHORT may be 0)
C  NAME    the name of each thing; a passage for each state follows it
C  REMARK  the numbered messages
C  RANK    the verdict on a score of at most UPTO

      COMMON /PROSE/ TEXT(8700), TEXTAT(860), LINEAT(560), LINES, PIECES
      COMMON /INDEX/ LONG(140), SHORT(140), NAME(64), REMARK(201),
     1  RANK(9), UPTO(9), RANKS
