"""The screens used during play."""
