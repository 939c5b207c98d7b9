"""What can be learnt from the IR.

ranges     the least and greatest value of each integer
heads      the nodes at which the run loop is expected to come in
flow       dominators and loops
structure  the graph as regions of nested ifs and loops
"""
