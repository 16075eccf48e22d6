"""A learner's course folder: copy the lessons into it, update them, and open JupyterLab."""
