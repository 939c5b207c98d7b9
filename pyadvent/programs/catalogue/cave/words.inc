C  WORDS.INC: the line that was typed, and the vocabulary.
C
C  CODES   the line, a character code to a word.  Only 20 characters
C          are read; the words after them stay 0
C  COLUMN  where WORD starts in the line, and COLUM2 where WORD2 does
C  LETTER  WORD spelled out for printing, LENGTH characters of it

      COMMON /TYPED/ CODES(25), COLUMN, COLUM2, LETTER(21), LENGTH

C  KNOWN   a hash table of words, 0 where it is empty
C  SENSE   what each one means: a number, plus 0 for a motion, 1000
C          for a thing, 2000 for a verb or 3000 for a message
C  USUAL   the stock answer of each verb

      PARAMETER SLOTS=499
      COMMON /VOCAB/ KNOWN(SLOTS), SENSE(SLOTS), USUAL(31)
