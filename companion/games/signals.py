from django.dispatch import Signal

# E3. Sent with `owner`, `player` and the ids of the `cards` dealt. The history answers with a score, or None.
last_score_wanted = Signal()

# Sent with the `position` of a game that has computers, inside the transaction that starts it or adds a person's entry.
game_moved = Signal()
