"""What every part of the library shares: input checks, wording, running a learner's code."""
