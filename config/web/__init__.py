"""How requests reach Django: static files, the cap on bodies, and the ASGI handler."""
