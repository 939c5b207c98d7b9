"""What can be run: programs, the catalogue of them, and the lenses that read their memory."""
