"""Checked program → IR.

program      the whole of it; start here
effects      what each statement and routine can change (and expansion, which limits growth)
statements   one unit's statements, with help from expressions, calls, loops and transfers
texts        CHARACTER, which only a program that has it loads
values       makes expressions, folding constants and working out ranges
places       loads and stores
builder      appends instructions and links nodes
"""
