"""The options of five other systems, in the spellings of docs/parity.md."""
