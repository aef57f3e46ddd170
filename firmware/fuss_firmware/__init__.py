"""The game as it runs on the handheld. Nothing here is a public interface."""

VERSION = "1.2.0"
