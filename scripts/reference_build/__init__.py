"""What scripts/reference does before it runs Doxygen."""
