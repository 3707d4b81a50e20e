"""What each lesson promises, in a file named after it. tests/app/test_truth.py holds it to that.

STEPS: of a lesson in steps. For each step that claims something, a function that asserts it. It
       gets the English words of every state, by the tuple of the controls' values.
BREAKS: for each "break it" button, a function that asserts its passage's claims on the app.
WIN: moves that win the challenge from the defaults. A move is a button's English label, or a
     dict of controls and their new values.
MISSES: for each of the challenge's conditions, a link at which it is the first that is not met.
STATES: links that open the parts of the lesson which its defaults leave closed.
SCRIPTS: links at which its script is run and edited; one for each form of it, and quick.
EDITS: a list of other values for each of the script's constants that is not a plain number.
"""
