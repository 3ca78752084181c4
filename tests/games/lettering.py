from pbem.engine.drawing import Placed, Text


def lettering(shapes, left=0):
    """Each text among the shapes, and how far from the left it stands."""
    for shape in shapes:
        if isinstance(shape, Placed):
            yield from lettering(shape.figure.shapes, left + shape.x)
        elif isinstance(shape, Text):
            yield shape.text, left + shape.x
