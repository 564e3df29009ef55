"""The rules of Phil Sabin's Dogfight: WW2 fighters around a bomber formation, seen from the side."""
