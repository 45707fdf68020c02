"""What a member reports about itself."""
