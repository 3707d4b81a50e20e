"""Built-in tables, and how any table's rows are split and turned into numbers."""
