"""The intermediate representation: typed operations in a flow graph. It names no target language.

opcodes      the types, and every operation with its signature
expressions  trees of operations, which store nothing
graph        instructions, exits, nodes and the program
printing     all of that as text
"""
