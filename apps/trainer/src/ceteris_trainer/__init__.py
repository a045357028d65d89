"""The optional parts of Ceteris that need spaCy or PyTorch."""
