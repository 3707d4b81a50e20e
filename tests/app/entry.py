"""AppTest starts here, since it takes a script."""

from app import show_page

show_page()
