"""Pictures of a running hub."""
