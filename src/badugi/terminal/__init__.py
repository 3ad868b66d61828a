"""Drawing and prompts for the terminal."""
