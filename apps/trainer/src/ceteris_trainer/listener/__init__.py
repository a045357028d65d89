"""Trains crewmates to listen and to speak, after Sarkar, Xia, Liu and Sadigh (arXiv 2502.06060)."""
