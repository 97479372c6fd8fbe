"""The four views: Journal, Scores, Bets and People."""
