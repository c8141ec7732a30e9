"""`python -m config` is the `animayhem` command, for processes that start another."""

import sys

from config.cli import main

sys.exit(main())
