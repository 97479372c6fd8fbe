"""The lexer, which turns any text into whole tokens, and the rules that match runs of tokens."""
