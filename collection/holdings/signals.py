from django.dispatch import Signal

# Sent with `change`, while the collection is locked, before an undone change is made again. A receiver that has since
# added the same copies in another change raises `ChangeRefused`.
redoing = Signal()
