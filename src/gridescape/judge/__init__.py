"""An offline judge for solutions to the puzzles."""
