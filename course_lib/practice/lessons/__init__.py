"""The content: `exercises_NN.py` and `questions_NN.py` for each lesson NN. See docs/practice.md."""
