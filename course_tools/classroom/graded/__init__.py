"""Graded work. docs/instructor/graded-work.md describes it.

`assigning` reads a `roster` and a `plan`, and writes each learner's `notebook` and their key into a
`store`. `grading` joins the steps `collecting`, `marking`, `matches`, `grade_sheet` and `pages`.
`paper_exam` stands alone.
"""
