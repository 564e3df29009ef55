"""Everything that changes a game in progress. Each change is made inside `transaction.changing`."""
