# "That that", "had had" and "log log" can be right, so only words that are never doubled are listed.
# A run of them is one alert, since Vale's time grows with the square of the number of alerts.
extends: existence
message: "“%s” doubles a word."
level: error
nonword: true
raw:
  - '(?<![\w''’-])(?:(?i:(the|an|of|to|and|or|for|with|from|by|are|was|were|be|been|has|have|we|they|its|their|than|which|these|those))(?:[ \n]{1,3}(?i:\1))+|(?<!and )a(?: a)+|[Tt]he an|[Aa]n the)(?![\w''’-])'
