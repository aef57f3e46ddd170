"""Game records: reading, writing and describing them."""
