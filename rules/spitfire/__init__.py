"""The rules of James F. Dunnigan's Spitfire. A number in a docstring, such as 6B, cites its rulebook.

`sequence` runs the game. Moving takes several files, of which the last two hold no rules and serve only the
previews and the computer pilots:

- `throttle` has the speed and dive with which a move may begin.
- `steering` has the single steps, such as a turn, that are legal in an empty sky. Steps make up a path.
- `flight` flies one path on the real map, with its edges and other aircraft.
- `routes` searches those steps once for a type of aircraft, to find a path to every hex and facing in reach.
- `ways` gives one aircraft whole moves, by adding a speed and a climb or dive to each route.

`preview`, `threats`, `forecast` and `chances` hold no rules either. They work out what a move would lead to.
"""
