"""One colour, one meaning. Each reads on both themes, and stays distinct for colour-blind eyes.

The hues follow Okabe and Ito's set. Pictures pair them with a shape or a dash.
"""

BLUE = "#2b83c6"
ORANGE = "#dd7a0e"
GREEN = "#0a9b73"
PURPLE = "#c2659f"
GREY = "#848e96"
INK = "currentColor"  # the theme's text colour, for labels, cursors and the learner's own marks

CLASS_COLORS = (BLUE, ORANGE, GREEN)
CLASS_SHAPES = ("circle", "triangle-up", "square")
