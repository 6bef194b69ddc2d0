"""What DMs already have: stat lines from modules, party spreadsheets and other trackers' JSON."""
