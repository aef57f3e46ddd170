"""Reading what the build has put on the drive: boards, estates, texts, sprites and puzzles."""
