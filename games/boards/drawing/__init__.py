"""The geometry and the small pictures that every game can use: hex maps, projections, charts and sprites."""
