"""This installation: settings, launcher, accounts, backup and the site's shell."""

__version__ = "2.0.0"
