"""One set of flows for WebKit and Firefox, which no one driver can both reach."""
