"""The server of Pybot's text RPC, which docs/pybot.md describes."""
