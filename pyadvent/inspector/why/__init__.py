"""Why a line was printed, and where a value came from.

The turn is replayed on a copy, with every branch and store recorded up to the line. Then:

1. Find the statement that asked for the text, above the routines that only print it.
2. Gather the branches whose ways had not yet joined there, by post-dominators, and those that chose
   the message's number or kept it from being replaced.
3. Keep a few. The parser, earlier trips of a loop and a main loop's tests of its state are left
   out. So are a DO WHILE that only went round, and the earlier cases of an ELSE IF.
4. Run each branch the other way, and drop it if the same statement still prints the line. The
   nearest branch and those that chose the message are tried only if their other way leads readily
   there too. So a reason may stand although a later test would have done the same.

questions   asks why, by a replay
origins     asks where a value came from
turns       which turns can be asked about
analysis    what is worked out once for a program
recording   a stretch of a replay, node by node and store by store
operands    what each part of a statement came to
dependence  the branches that a step hung on, and the store that gave a word its value
plumbing    finds the statement that asked for a text, above the routines that print it
candidates  gathers and ranks the branches that may explain a line
selection   chooses the few to give
flipping    tries a branch the other way
stated      the conditions that a world's author wrote
likelihood  how likely a branch was to go as it did
dice        random numbers, and what they were compared with
wording     a run of a statement, put as a reason
reasons     what is given back
"""
