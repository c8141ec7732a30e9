"""The rules: a file for each phase, the legal actions, and the resolving of effects and choices."""
