"""Time in a game: its time control, its running clocks, its deadlines and the reminders about them.

A new type of clock starts in `time_controls.py`, whose docstring lists the steps.
"""
