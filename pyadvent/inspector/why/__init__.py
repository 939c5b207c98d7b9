"""Why a line was printed, and where a value came from. docs/why.md is the guide.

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
likelihood  how likely a branch was to go as it did
dice        random numbers, and what they were compared with
wording     a run of a statement, put as a reason
reasons     what is given back
"""
