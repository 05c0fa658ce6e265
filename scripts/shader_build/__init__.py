"""Turns the shaders into C: their text, their binding tables and their arguments' structs."""
