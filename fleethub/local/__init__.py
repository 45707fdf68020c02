"""A fleet on this machine, without Docker or root: real control planes, simulated nodes, and our own agents."""
