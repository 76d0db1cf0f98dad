extends: existence
message: "“%s” is a chat assistant talking, not part of the text."
level: error
ignorecase: true
tokens:
  - 'as an AI(?: language model| model| assistant)?(?=,| I\b)'
  - 'as a (?:large )?language model,? I'
  - 'I hope (?:this|that) (?:helps|(?:rewrite|revision|version) (?:helps|meets))'
  - 'let me know if you(?:[''’]d| would)? (?:like|want|need) (?:me to|any (?:further |more |other )?(?:edits|revisions|adjustments|tweaks))'
  - 'here(?: is|[''’]s) (?:the|a|an|your|my) (?:rewritten|humani[sz]ed|reworded|rephrased|paraphrased|more natural) (?:version|text|paragraph|passage)'
  - 'I(?: have|[''’]ve) (?:rewritten|rephrased|reworded) (?:the|your) (?:text|paragraph|passage)'
  - 'I(?: cannot| can[''’]t|[''’]m unable to| am unable to) (?:assist|help) with (?:that|this) request'
  - 'my (?:knowledge cut-?off|last (?:knowledge|training) update)'
