"""The play screen: the map, the status lines, aiming, and the course of a turn."""
