"""Pictures, text, pages and menus. They lay themselves out from the size of the display."""
