"""What the system tests share: the real binary, a real PostgreSQL, and writers of input."""
