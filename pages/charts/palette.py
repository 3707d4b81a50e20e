"""One colour, one meaning. Each reads on both themes, and stays distinct for colour-blind eyes.

The hues follow Okabe and Ito's set. Pictures pair them with a shape or a dash.
"""

BLUE = "#2b83c6"
ORANGE = "#dd7a0e"
GREEN = "#0a9b73"
PURPLE = "#c2659f"
# For series that are neither a class nor a split of the data.
VIOLET = "#8572d6"
GOLD = "#ad8f13"
TEAL = "#21a0b0"
GREY = "#848e96"
INK = "currentColor"  # the theme's text colour, for labels, cursors and the learner's own marks

CLASS_COLORS = (BLUE, ORANGE, GREEN)
CLASS_SHAPES = ("circle", "triangle-up", "square")
