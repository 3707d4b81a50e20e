"""A learner's own table, and the comparison of methods on any table."""
