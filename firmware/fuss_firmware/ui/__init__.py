"""Pictures and text. They lay themselves out from the size of the display."""
