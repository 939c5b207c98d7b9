"""What can be learnt from the IR.

ranges     the least and greatest value of each integer
heads      the nodes at which the run loop is expected to come in
flow       dominators and loops
control    post-dominators, for those who explain a run
structure  the graph as regions of nested ifs and loops
"""
