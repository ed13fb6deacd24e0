"""What every layer shares: puzzle records, results, limits, errors and text."""
