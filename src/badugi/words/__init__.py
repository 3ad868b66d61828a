"""The one vocabulary: what every screen calls things. `narrator` tells what happened."""
