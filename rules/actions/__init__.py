"""One module for each thing a player does. Each action checks its rules with the Referee and records what happens."""
