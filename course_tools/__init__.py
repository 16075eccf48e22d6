"""The `regression-course` command. It imports `course_lib`, and is never imported by it."""
