extends: existence
message: "“%s” is a broken or unfilled reference."
level: error
nonword: true
tokens:
  - '\b(?:Figure|Fig\.|Table|Section|Equation|Eq\.) (?:\?\?|\[\?\])'
  - '\b(?:Figure|Fig\.) (?:Figure\b|Fig\.)|\bTable Table\b|\bSection Section\b'
  - '(?i:\[(?:citation needed|insert [a-z ]{1,30}|citation|your name)\])'
  - '\(Author,? (?:Year|\d{4})\)'
  - '\bet\. al\b'
  - '(?<= )(?:\( ?\)|\[\])(?=[ .,;])'
