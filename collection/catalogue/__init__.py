"""Every printed card the site knows."""
