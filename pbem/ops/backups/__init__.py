"""Backups: their file, their folder, making them nightly, restoring them, and working on a copy of the club."""
