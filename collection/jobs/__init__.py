"""Long work, done away from the web process. The job's row is the truth; Redis only carries its id."""
