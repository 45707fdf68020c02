"""What an operator does to a running fleet: cordon, drain, approve, and look up a placement's revisions."""
