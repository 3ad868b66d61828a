"""What games add up to: results, points and ratings."""
