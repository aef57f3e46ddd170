"""Animations over the map. Each is loaded when it is needed, with pictures of its own."""
