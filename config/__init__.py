"""This installation: settings, launcher, accounts, backup and the site's shell."""
