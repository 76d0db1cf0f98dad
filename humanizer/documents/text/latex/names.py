"""What the usual LaTeX commands and environments are for. Names are without their star."""

import re


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


HEADINGS = {
    name: level
    for level, name in enumerate(
        ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
    )
}
VERBATIM = _names(
    "verbatim Verbatim BVerbatim LVerbatim lstlisting minted comment alltt filecontents spverbatim"
    " tcblisting pycode luacode sageblock CCSXML"
)
MATH = _names(
    "equation align alignat flalign gather multline eqnarray displaymath math subequations dmath"
    " IEEEeqnarray empheq ( ["
)
LISTS = _names("itemize enumerate description compactitem compactenum inparaenum highlights")
PROSE = _names(
    "document frontmatter mainmatter appendix appendices subappendices multicols sloppypar spacing"
    " singlespace onehalfspace doublespace flushleft linenumbers refsection acknowledgments acknowledgements"
    " acknowledgment acknowledgement acks ack theorem lemma proposition corollary conjecture definition"
    " remark example proof claim hypothesis assumption observation note exercise problem solution thm lem"
    " prop cor defn rem"
)
FLOATS = _names(
    "figure table subfigure subtable wrapfigure wraptable sidewaysfigure sidewaystable SCfigure longtable"
    " marginfigure margintable algorithm listing center minipage landscape threeparttable"
)
"""Only their captions are prose."""

INCLUDES = {
    **dict.fromkeys(("input", "include", "subfile", "subfileinclude"), 1),
    **dict.fromkeys(("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom"), 2),
}
BREAKS = _names(
    "par item maketitle tableofcontents listoffigures listoftables appendix newpage clearpage cleardoublepage"
    " bigskip medskip smallskip vfill vskip noindent indent centering title subtitle author date affil"
    " affiliation address institute email keywords thanks bibliography bibliographystyle printbibliography"
    " includegraphics usepackage documentclass newcommand renewcommand providecommand DeclareRobustCommand"
    " newenvironment renewenvironment newtheorem def gdef edef xdef let setlength setcounter addtocounter"
    " addcontentsline pagestyle thispagestyle acknowledgments acknowledgements bibitem"
    " hypertarget tightlist"
)
"""They end a paragraph, and belong to none."""

CAPTIONS = _names("caption subcaption captionof")
STRUCTURE = BREAKS | CAPTIONS | {*HEADINGS, *INCLUDES, "abstract"}

ARGUMENTS = {
    **dict.fromkeys(HEADINGS, 1),
    **INCLUDES,
    **dict.fromkeys(("emph", "textbf", "textit", "texttt", "textsc", "underline", "mbox", "ensuremath"), 1),
    **dict.fromkeys(("caption", "subcaption", "footnote", "label", "ref", "cite", "citep", "citet"), 1),
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"), 2),
    **dict.fromkeys(("captionof", "setlength", "addtolength", "let"), 2),
    **dict.fromkeys(("newenvironment", "renewenvironment"), 3),
    **dict.fromkeys("'`^\"~=.", 1),
}
"""How many they take even without braces. Any command takes the braces and brackets that follow it."""

BARE = _names(
    "par tightlist noindent indent centering bigskip medskip smallskip newpage clearpage maketitle appendix"
)
CITING = re.compile(r"(?i).*cite.*|(?!href).{0,6}ref(?:range)?|label|footnote(?:mark|text)?")
LINKING = _names("url href path nolinkurl doi")
CODE = _names("verb lstinline mintinline texttt")
INVISIBLE = re.compile(
    r".*label|index|vspace|hspace|phantomsection|protect|relax|leavevmode|small|footnotesize|\\"
)
"""At either end of a paragraph they are left out of it."""

OPENERS = {"be": "equation", "beq": "equation", "bea": "eqnarray", "beqa": "eqnarray", "makeatletter": "@"}
CLOSERS = {"ee": "equation", "eeq": "equation", "eea": "eqnarray", "eeqa": "eqnarray", "makeatother": "@"}
"""Commands that stand for a \\begin or an \\end, even where their definitions cannot be seen."""
