"""One module for each kind of problem."""
