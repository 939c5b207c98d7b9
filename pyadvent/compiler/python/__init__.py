"""IR → Python. No other part of the compiler knows the language.

expressions  an expression → its text
nodes        instructions and exits → lines; the traced form of a node
regions      nested ifs and loops → the lines of fast code, which counts statements
probes       fast code that also reports chosen statements and stores
code         lines → code objects, with what each must have bound
"""
