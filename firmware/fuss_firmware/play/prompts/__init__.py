"""What interrupts a turn: questions, the pause menu, the info page and the tip."""
