"""Installing, joining and running the agents as the charts do."""
