"""What every resource shares: signing in, limits, parsing, paging, filters and errors."""
