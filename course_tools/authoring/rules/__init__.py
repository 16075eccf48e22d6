"""The rules for authors. `regression-course lint`, the build and the tests all use these.

Each rule yields what is wrong, in words for the author, and yields nothing if all is well.
"""
