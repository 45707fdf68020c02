"""The command line and the local fleet."""
