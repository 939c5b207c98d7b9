"""What the page asks of Python. `protocol` says how a handler is declared."""
