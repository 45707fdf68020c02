"""The statuses of bindings, policy snapshots and placements. Pure. Unchanged input gives the stored status back."""
