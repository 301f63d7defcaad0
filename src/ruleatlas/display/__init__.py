"""A game as a picture. A view becomes a scene of a few shared parts, drawn as text or as SVG."""

from ruleatlas.display.finder import scene, scene_of
from ruleatlas.display.gestures import gestures
from ruleatlas.display.parts import Scene
from ruleatlas.display.svg import as_svg
from ruleatlas.display.text import as_text

__all__ = ["Scene", "as_svg", "as_text", "gestures", "scene", "scene_of"]
