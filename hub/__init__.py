"""The hub: membership, and one reconcile for each placement."""
