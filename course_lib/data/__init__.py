"""Read a table from a file (`reading`) and turn it into X and y (`preparation`).

`projects` reads a file for the project template, whose pipeline does the preparing.

`read_table` works in three steps:

1. `text_files` or `workbooks` splits the file into a `grid` of text cells.
2. `layout` finds the header and the rows of data in the grid.
3. `columns` converts each column to numbers, dates or labels.

`prepare` then uses `features` to turn each column into floats. Where the data can be read in two
ways, a step raises a `Doubt` (see `errors`) that names the argument to pass.
"""
