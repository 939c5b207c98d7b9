"""Runs the WebAssembly that the compiler makes. docs/compiler.md is the guide.

module    what a compiled module is, and the layout of its memory
engine    runs a machine's program in a module, and in Python the nodes that it leaves out
hosts     wasmtime, or the browser's WebAssembly
tiering   decides when a run moves to a module, and back
"""
