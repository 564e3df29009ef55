"""Runs `manage.py` at another date: `python -m tests.releases.manage_at TIME COMMAND...`.

The clock runs on from TIME, and SIGUSR1 moves it ten minutes ahead.
"""

import signal
import sys
from datetime import datetime, timedelta

import time_machine

from jetduel_site.cli import main

if __name__ == "__main__":
    with time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))) as clock:
        signal.signal(signal.SIGUSR1, lambda *_: clock.shift(timedelta(minutes=10)))
        main()
