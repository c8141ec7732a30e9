"""The pages of setups."""
