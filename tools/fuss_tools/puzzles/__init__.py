"""Puzzles: "win in N turns, whatever is rolled". Proving, finding and packing them."""
