"""Those who choose among the legal actions: computer players and the search for a way out."""
