"""Frozen values and their rules. Nothing here touches a file, a screen or the clock."""
