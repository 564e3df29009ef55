"""Tests of real servers. This file makes a package, so that the servers they share stop after them."""
