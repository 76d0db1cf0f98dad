# What is left when words are cut from a sentence.
extends: existence
message: "“%s” is stray punctuation."
level: warning
nonword: true
tokens:
  - '(?<=\w)(?:, ?[,;]|; ?[,;]|[,;] ?\.(?![.\d]))'
  - '(?<=[a-z]{2}) [,;](?= )'
  - '(?<=[a-z]{4}[.!?] ),(?= )'
