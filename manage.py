#!/usr/bin/env python
"""Django's command-line utility. `animayhem` runs the same commands."""

import sys

from config.cli import run

if __name__ == "__main__":
    sys.exit(run(sys.argv))
