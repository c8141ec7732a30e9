"""What lies on the table: pieces, piles, events, and the stored format."""
