from django.dispatch import Signal

# E3. Sent with `owner`, `player` and the ids of the `cards` dealt. The history answers with a score, or None.
last_score_wanted = Signal()
