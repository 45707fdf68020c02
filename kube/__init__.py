"""The controller kit: client, caches, queues, leader election and probes. Knows nothing of fleets."""
