"""The rule books: all that a system takes from one, apart from who acts when."""
