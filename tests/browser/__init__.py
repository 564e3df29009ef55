"""Tests that play in Chromium. This file makes a package, so that their server stops after them."""
