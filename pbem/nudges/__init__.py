"""Short messages to chat and push services, through Apprise. They never take the place of a mail."""
