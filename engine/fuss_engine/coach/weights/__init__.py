"""The trained networks, as `fuss_tools.training` writes them."""
