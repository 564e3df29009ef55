"""How the games look: a presenter for each ruleset, the contract that it meets, and the shared drawing."""
