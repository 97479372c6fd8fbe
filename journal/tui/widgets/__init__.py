"""Widgets that the panes and dialogs are built from."""
