# Lower-case words only, since an abbreviation goes by how it is spoken. A capital A may be a label, and a
# small one a variable ("where a is"), so words that cannot follow an article are left out.
extends: existence
message: "“%s” needs “an”."
level: warning
nonword: true
raw:
  - '(?:(?<=^|[.!?] )A|(?<![\w''’(/-])a) '
  - '(?!eu|ew|one|once|oui|(?:and|an|or|is|are|as|at|in|into|if|it|its|of|on|onto|over|equals?|along|above|after|against|also|only|increases|appears|exceeds|approaches|acts|until|unless|under|up)\b(?!-))'
  - '(?:[aeio][a-z]|u(?:n(?!i|an)|m|p|l|g|r[gb]|tt|tm)|hour|honest|hono)[a-z]{0,30}\b'
