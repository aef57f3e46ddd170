"""The trained networks. `fuss_tools.training` gives their sizes, and how they are made."""
