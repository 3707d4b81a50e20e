"""The pictures and parts that only one page uses."""
