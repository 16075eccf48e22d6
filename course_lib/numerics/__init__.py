"""What makes the formulas safe and exact. No lesson needs to read this package."""
