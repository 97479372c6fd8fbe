"""Dialogs: forms that end in one action, and pages to read."""
