"""Compares Visviva with other engines. See README.md."""
