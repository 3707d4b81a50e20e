"""The course: its outline, lessons, questions, progress and search."""
