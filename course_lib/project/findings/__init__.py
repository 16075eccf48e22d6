"""What each step of the capstone found, in plain sentences, tables and pictures.

Each `on_...` function is given the notebook's variables that its parameters name.
"""
