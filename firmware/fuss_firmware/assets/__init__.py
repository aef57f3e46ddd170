"""Reading what the build has put on the drive: boards, texts, sprites and puzzles."""
