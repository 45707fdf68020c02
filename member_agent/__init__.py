"""The agent on a member cluster: it reports to the hub and applies Works."""
