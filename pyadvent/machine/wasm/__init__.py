"""Runs the WebAssembly that the compiler makes. docs/compiler.md is the guide.

module    what a compiled module is, and the layout of its memory
engine    runs a machine's program in a module, and in Python the nodes that it leaves out
memory    the program's words in the module, as a list
hosts     what runs a module: `wasmtime_host` or `browser_host`
tiering   decides when a run moves to a module, and back
"""
