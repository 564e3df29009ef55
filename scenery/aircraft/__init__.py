"""The program that paints the aircraft in static/art/aircraft, from their meshes."""
