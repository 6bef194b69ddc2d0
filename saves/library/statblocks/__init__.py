"""Reading stat blocks: as a line or a block, in any dialect, plain or Markdown.

`cleaning` gives plain lines, `splitting` one list of them for each monster, and `labels` the value
of each label. `old_school` or `modern` then fills a `Creature`, which `reader` makes into a spec.
Their attacks are read by `arming` and `modern_actions`. `in_prose` finds blocks in a room's text.

An old-school reader takes only the words that its pattern covers, and hands on the rest. What no
reader takes is reported as not read.
"""
