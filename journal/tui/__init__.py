"""The Textual app. It shows views and calls actions, and holds no rule of its own."""
