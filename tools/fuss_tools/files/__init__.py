"""Files on the laptop: where they are, reading what people type, and writing safely."""
