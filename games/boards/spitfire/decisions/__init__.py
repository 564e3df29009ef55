"""Spitfire's decisions as the panel offers them, with a preview of each choice."""
