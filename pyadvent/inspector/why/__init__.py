"""Why a line was printed. docs/why.md is the guide.

reasons     what is given back: statements, with their values and dice
"""
