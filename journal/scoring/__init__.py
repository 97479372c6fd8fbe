"""The arithmetic of scoring and pooling: arrays in, values out."""
