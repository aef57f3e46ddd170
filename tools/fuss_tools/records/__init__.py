"""Game records: reading, writing and retelling them."""
