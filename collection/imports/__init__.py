"""Collection files, in and out."""
