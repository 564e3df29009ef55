"""How a stage is paired, scored and ranked, as pure functions with no Django, clock or randomness.

`seasons/ledger.py` builds a `stages.StageState` from what is stored, and these modules answer questions about
it. Only entries, fixtures and outcomes are stored, so a correction needs no repair: the rest is worked out.

To add a format:

1. Write a module beside `swiss.py` with two functions of a `StageState`: `pair` returns the next round's
   pairings, and `rounds_left` counts the rounds still to pair. `sides.seat` decides who takes which side.
2. Declare a `Format` in `registry.py`, and list it in `FORMATS` there. The season's form then offers it.
3. Run `manage.py makemigrations leagues`, since the formats are the choices of `Season.format`.

Byes, forfeits, schedules, standings and play-offs then work unchanged. A setting that only some formats use,
like `swiss_rounds`, is a field of `Season`, `SeasonForm` and `StageState` that leagues.css hides for others.
"""
