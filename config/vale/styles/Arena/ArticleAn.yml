# Words in h, x and mixed case ("an mRNA") go by how they are spoken, and so do those with no vowel ("an rms").
extends: existence
message: "“%s” needs “a”."
level: error
nonword: true
raw:
  - '(?<![\w''’-])[Aa]n (?:[bcdgjkpqtvwz][a-z]{2,30}|(?:[flmnrsy][aeiouy]|f[lr][aeiou]|s[chklmnptw][aeiour])[a-z]{1,30}|(?:use|usu|util|uniq|unif|unive|unit)[a-z]{0,30})\b'
