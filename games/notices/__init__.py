"""Mail to players: the outbox, its delivery, and the pages for unsubscribing."""
