"""Reading stat blocks: as a line or a block, in any dialect, plain or Markdown.

`cleaning` gives plain lines, `splitting` one list of them for each monster, and `labels` the value
of each label. `old_school` or `modern` then fills a `Creature`, which `reader` makes into a spec.
Their attacks are read by `printed_attacks` and `modern_actions`.
"""
