"""Each module here lists the cases for one kind of input."""
