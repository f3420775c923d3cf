"""Writes the declarations of the other languages from the C++ headers and the field tables."""
