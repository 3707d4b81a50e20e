"""The textbook, by hand. Each file takes arrays and numbers, and runs as it stands."""
