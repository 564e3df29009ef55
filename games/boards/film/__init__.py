"""A whole game as flight through time: the data of the 3D view and the scrubber, and the Tacview export."""
