"""What a document's own definitions say about its commands and environments."""

import re

from humanizer.documents.text.latex import names

_COMMENT = re.compile(r"(\\.)|%.*")
_COMMAND = re.compile(
    r"\\(?:(?:(?:re)?new|provide)command|DeclareRobustCommand|[gex]?def)\*?\s*+\{?\\(?P<name>[A-Za-z]+)\}?\s*+"
    r"(?:\[(?P<count>\d)\](?P<default>\[[^\[\]]*+\])?|(?P<parameters>(?:#\d)*))\s*+"
    r"(?=\{(?P<body>(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}|\{)"
)
_EDGE = re.compile(r"\\(begin|end)\s*\{([^{}]+)\}|\\([\[\]])")
_THEOREM = re.compile(r"\\(?:newtheorem|spnewtheorem|declaretheorem)\*?(?:\[[^\[\]]*+\])?\s*\{([^{}]+)\}")
_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment)\{(\w+)\}"
)
_UNICODE = re.compile(
    r"\\usepackage(?:\[[^\[\]]*+\])?\{[^{}]{0,200}(?:fontspec|xeCJK|polyglossia|unicode-math)"
)
_NAME = re.compile(r"\\([A-Za-z]+)")
_LONGEST_BODY = 200


class Definitions:
    def __init__(self) -> None:
        self.arguments = dict(names.ARGUMENTS)
        self.bodies: dict[str, str] = {}
        self.openers = dict(names.OPENERS)
        self.closers = dict(names.CLOSERS)
        self.prose = set(names.PROSE)
        self.verbatim = set(names.VERBATIM)
        self.takes_unicode = False
        """It is for XeLaTeX or LuaLaTeX."""

    def learn(self, text: str) -> None:
        text = uncommented(text)
        self.prose.update(_THEOREM.findall(text))
        self.verbatim.update(_VERBATIM.findall(text))
        self.takes_unicode |= bool(_UNICODE.search(text))
        for match in _COMMAND.finditer(text):
            name, body = match["name"], match["body"] or ""
            count = int(match["count"] or len(match["parameters"]) // 2) - bool(match["default"])
            self.arguments.setdefault(name, count)
            self.bodies[name] = body
            self.openers.pop(name, None)
            self.closers.pop(name, None)
            if len(edges := _EDGE.findall(body)) == 1:
                edge, environment, bracket = edges[0]
                (self.openers if edge == "begin" or bracket == "[" else self.closers)[name] = (
                    environment or "["
                )

    def expansion(self, name: str) -> str:
        """The start of a command's definition, and of those that it uses. It serves only as a reading."""
        body = self.bodies.get(name, "")[:_LONGEST_BODY]
        for _ in range(2):
            body = _NAME.sub(lambda used: self.bodies.get(used[1], used[0])[:_LONGEST_BODY], body)
            body = body[:_LONGEST_BODY]
        return body


def uncommented(text: str) -> str:
    return _COMMENT.sub(r"\1", text)
