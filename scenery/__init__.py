"""The program that paints the ground and the sky in static/art/ground. Run it as `python -m scenery`.

It runs ahead of time and its pictures are committed, so the site needs neither it nor NumPy. Everything is
seeded, and every picture of the ground joins up with itself on all four sides.
"""
