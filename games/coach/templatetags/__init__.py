"""Template filters with which the table and the debrief offer hints and reviews."""
