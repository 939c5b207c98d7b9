"""The closed, deterministic machine that compiled programs run on."""
