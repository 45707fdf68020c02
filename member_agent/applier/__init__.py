"""Applies Works to the member, watches what they placed, and removes it again."""
