"""Two unseen marks at a plot's corners, from which the browser learns its scale in pixels."""

from pages.charts.picture import Picture

CORNERS = "corners"  # a layer's name, which Vega makes a class of its marks
LAYER = {
    "name": CORNERS,
    "data": {"values": [{"far": 0}, {"far": 1}]},
    "mark": {
        "type": "point",
        "size": 0,
        "opacity": 0,
        "x": {"expr": "datum.far * width"},
        "y": {"expr": "(1 - datum.far) * height"},
    },
}


def with_corners(picture: Picture) -> Picture:
    """Bottom left, then top right. A drawing of several views has its own frame of them."""
    if CORNERS in picture.data:
        return picture
    return Picture(picture.spec | {"layer": [*picture.spec["layer"], LAYER]}, picture.data)
