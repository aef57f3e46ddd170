"""A panel is a controller, which has a small file here, behind a piece of `glass.Glass`."""
