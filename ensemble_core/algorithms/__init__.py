"""The textbook, by hand."""
