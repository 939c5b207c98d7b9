"""Colossal Cave Adventure on a PDP-10 FORTRAN IV interpreter."""
