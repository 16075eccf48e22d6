"""Input checks and accurate algorithms behind the solvers. No lesson needs this package."""
