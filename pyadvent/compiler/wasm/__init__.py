"""IR → a WebAssembly module. No other part of the compiler knows the language.

binary       the binary format, and the function that is being written
frame        slots, and the exits by which Python takes over
expressions  an expression → code, with its slots and memory
operations   the code for each opcode, by these four:
  integers, reals, doubles, elementary
functions    a unit → a function
module       units → a module
"""
