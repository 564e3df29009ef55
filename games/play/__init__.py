"""Games in progress: their seats, rows, clocks, lobby and sockets. Nothing here names a ruleset."""
