"""Finds the line at fault, by searching small edits of a learner's function for one that is right.

The learner is shown the place and asked a question about it. The edit itself is never shown.

- `search` runs the search, over the edits that `edits` and `expressions` propose.
- `pairs` chooses the pairs of edits to try, when no single edit is enough.
- `computed` lists the values that a copy computes, to compare them with a solution's.
- `editable` makes the edited copies, of those functions that `purity` allows.
- `limits` stops a copy whose loops or values grow too large.
"""
