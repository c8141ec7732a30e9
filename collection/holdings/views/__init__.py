"""The pages under /collection/."""
