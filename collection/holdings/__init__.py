"""The copies you own, and where they are kept."""
