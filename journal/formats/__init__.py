"""Import and export formats: bytes to model values, and back."""
