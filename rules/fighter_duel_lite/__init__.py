"""The rules of Phil Sabin's Fighter Duel Lite. docs/fighter-duel-lite.md gives our rulings."""
