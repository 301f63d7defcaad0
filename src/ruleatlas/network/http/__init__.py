"""The HTTP transport: JSON under /api/v1, and server-sent events."""
