"""Compares engines with closed-form mechanics."""
