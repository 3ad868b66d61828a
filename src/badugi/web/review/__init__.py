"""What the review pages show and take in, apart from their routes."""
