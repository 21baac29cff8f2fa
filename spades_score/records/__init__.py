"""Figures over one game and over many. Pure."""
