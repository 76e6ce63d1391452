"""Animations of frames as picture files: SVG, PNG and GIF."""
