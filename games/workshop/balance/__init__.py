"""Measuring how fair a scenario is, by having the computer fly it many times."""
