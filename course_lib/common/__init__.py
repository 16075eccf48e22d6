"""Helpers that the whole library uses: input checks, types, wording and safe file writing."""
