"""What every game shares: the contract and its base class, dice, modifiers, hexes, storage and records."""
