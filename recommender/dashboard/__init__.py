"""Match, hours and money over a company or a part of it."""
