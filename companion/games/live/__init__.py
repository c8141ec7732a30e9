"""Carrying each change to every screen: within this process, and between processes."""
