"""`fleethub demo`. The files in manifests/ are links to examples/, whose content a wheel holds in their place."""
