"""How the club is doing. One list of checks feeds the status page, the banner, /health, the metrics and the alerts."""
