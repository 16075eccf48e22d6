"""Check a lesson's source, run it, and make its notebook, its editions and its slides."""
