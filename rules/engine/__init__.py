"""The steps that actions share. Each works on a draft, and none asks which system is running."""
