"""The experiments of a lesson that is too long for one file. No module here is a page."""
