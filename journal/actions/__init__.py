"""What a user can do or ask. Each action is one transaction, and both front ends call these."""
