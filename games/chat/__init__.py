"""The chat beside a game, with separate rooms for the players, each team and the spectators."""
