"""One module a subject. Each lists its functions in `ROWS`, and says which peers they need."""
