from django.dispatch import Signal

faces_changed = Signal()
"""Sent with `member` once that member has loaded a list or the demo cards."""
