"""What is printed on a card: stats, conditions, selectors and effects."""
