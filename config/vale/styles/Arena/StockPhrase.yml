# Only phrases that no careful writer would add. Single words are the detector's business.
extends: existence
message: "“%s” is a stock phrase that the original did not have."
level: warning
ignorecase: true
tokens:
  - 'it(?: is|[''’]s) (?:important to note|worth noting) that'
  - 'a testament to'
  - '(?:rich|vibrant|intricate) tapestry'
  - 'delv(?:e|es|ed|ing) (?:deep(?:er)? )?into'
  - 'in today[''’]s (?:fast-paced|digital|ever-changing|rapidly changing)'
  - 'ever-evolving (?:landscape|world)'
  - 'in the realm of'
  - 'navigat(?:e|es|ing) the complexities'
  - 'unlock(?:s|ing)? the (?:full )?(?:power|potential)'
  - 'a pivotal role'
