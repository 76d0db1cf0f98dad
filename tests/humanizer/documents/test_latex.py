import pytest

from humanizer.documents.model import Role
from humanizer.documents.text import read_latex
from humanizer.documents.text.latex.characters import spelling
from humanizer.options import BadInput
from tests.support.markup import (
    changed,
    compiled,
    faults_after_random_edits,
    faults_in,
    needs_pandoc,
    needs_pdflatex,
    random_edits,
    replaced,
    shown,
)

PAPER = r"""\documentclass{article}
\usepackage{amsmath,url}
\newcommand{\tool}{\textsc{Flow}}
\newcommand{\open}{\begin{equation}}
\newcommand{\shut}{\end{equation}}
\newtheorem{finding}{Finding}
% \begin{document} The comment.
\title{The wells of the valley}
\begin{document}
\maketitle
\begin{abstract}
  We ran \tool\ on 5\% of the wells---all of Schr\"{o}der's and Fran\c cois's.
\end{abstract}

\section{Wells \emph{and} springs}\label{sec:wells}
The flow is $q = k_1 h''$ in \emph{dry} years~\cite[p.~3]{darcy}, as % the aside
  % goes on
  Section~\ref{sec:wells} shows.\footnote{The note.} It is well-%
  known that
\begin{equation}\label{eq:flow}
  a = b
\end{equation}
holds, ``as $f''$ they say'', in \LaTeX, at \url{http://example.org/a%20b}.

\subsection*{Method}
\begin{itemize}
  \item Drill the well with \verb|a%b$| and\\
    wait for 10\,min.
  \item[Then] rest \open x = y \shut for a {\bfseries whole} day.
\end{itemize}
\begin{verbatim}
The code { with $ and %.
\end{verbatim}
\begin{quote}
The words of someone else.
\end{quote}
\iffalse
The draft { that was dropped.
\fi
\begin{table}[h]
  \begin{tabular}{ll} The cell & of a table \end{tabular}
  \caption[Short]{The sites of the survey. \label{tab:sites}}
\end{table}
\begin{finding}[Main]
The deep wells are the last to dry.
\end{finding}
\begin{thebibliography}{1}
\bibitem{darcy} The public fountains of Dijon.
\end{thebibliography}
\end{document}
The words after the end.
"""
WORDS = [*"%&$#_{}~^\\[]*<>|-,.=!?", "word", "so", "5%", "é", "ß", r"\item", "…", "2"]


def test_prose_is_found_and_the_rest_stays_out() -> None:
    document = read_latex(PAPER.encode())
    assert shown(document) == [
        "We ran <TERM:Flow> on 5% of the wells—all of Schröder's and François's.",
        r"The flow is <MATH:$q = k_1 h''$> in <TERM:dry> years<CITE: \cite[p.~3]{darcy}>, as"
        r" Section<CITE: \ref{sec:wells}> shows.<CITE:\footnote{The note.}> It is well-known that"
        r" <MATH:\begin{equation}\label{eq:flow} a = b \end{equation}> holds, <QUOTE:“as $f''$ they say”>,"
        r" in <TERM:LaTeX>, at <LINK:\url{http://example.org/a%20b}>.",
        r"Drill the well with <CODE:\verb|a%b$|> and<CODE:\\> wait for 10 min.",
        r"rest <MATH:\open x = y \shut> for a <TERM:whole> day.",
        "The sites of the survey.",
        "The deep wells are the last to dry.",
    ]
    method = ("Wells and springs", "Method")
    assert [(block.role, block.section) for block in document.blocks] == [
        (Role.BODY, ("Abstract",)),
        (Role.BODY, method[:1]),
        *[(role, method) for role in (Role.LIST, Role.LIST, Role.CAPTION, Role.BODY)],
    ]


@needs_pandoc
@needs_pdflatex
def test_a_rewritten_paper_compiles_with_the_same_math_labels_and_citations() -> None:
    assert compiled("paper.tex", PAPER.encode())
    assert faults_in("paper.tex", PAPER.encode()) == []


def test_random_edits_read_back() -> None:
    for seed in range(200):
        assert faults_after_random_edits(read_latex, PAPER.encode(), WORDS, seed) == [], seed


@needs_pdflatex
def test_random_edits_compile() -> None:
    document = read_latex(PAPER.encode())
    marks = compiled("paper.tex", PAPER.encode())
    for seed in range(3):
        assert compiled("paper.tex", document.write(random_edits(document, WORDS, seed))) == marks


@needs_pdflatex
def test_any_character_compiles() -> None:
    spelled = " ".join(char for char in map(chr, range(33, 0x2300)) if char.isprintable() and spelling(char))
    result = changed(read_latex, PAPER.encode(), lambda text: text.replace("deep", f"{spelled} 水 🙂 ą þ"))
    assert result.isascii()
    assert b"U+6C34" in result
    assert compiled("paper.tex", result)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("It was X.", "X", "5% of R&D (a_b)", r"It was 5\% of R\&D (a\_b)."),
        ("It was X.", "X", '"so" – “so”', "It was ``so'' -- ``so''."),
        ("It was X.", "X", "--help", "It was -{}-help."),
        (r"We use \LaTeX, too.", ",", "s", r"We use \LaTeX{}s too."),
        (r"We use \LaTeX, too.", ",", " and", r"We use \LaTeX{} and too."),
        (r"We use \tool\ here.", "here", "there", r"We use \tool\ there."),
        (r"\item(a) is one", "(a)", "It", r"\item{}It is one"),
        (r"\item It is one", "It", "[It]", r"\item {}[It] is one"),
        ("It is % why\nvery\ngood.", "very", "", "It is\n% why\ngood."),
        ("It is % why\nvery good.", "is very", "was", "It was % why\ngood."),
        (r"See this~\cite{a}.", "this", "that ", r"See that~\cite{a}."),
        ("The naïve X.", "X", "naïf é", r"The naïve naïf \'e."),
    ],
)
def test_new_text_stays_text(text: str, old: str, new: str, expected: str) -> None:
    assert replaced(read_latex, text, old, new) == expected


def test_a_document_for_xelatex_takes_any_character() -> None:
    text = "\\usepackage{fontspec}\\begin{document}It was X.\\end{document}"
    assert replaced(read_latex, text, "X", "é 水") == text.replace("X", "é 水")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Go \kern 2pt on \looseness=-1 now.", [r"Go <TERM:\kern 2pt> on <TERM:\looseness=-1> now."]),
        (r"\def\a#1{the #1} It is \textbf xy.", [r"It is <TERM:\textbf x>y."]),
        (r"So $$a$$ and $b$$c$ or \[d\].", [r"So <MATH:$$a$$> and <MATH:$b$><MATH:$c$> or <MATH:\[d\]>."]),
        ("{\\small The first.\n\nThe second.}", ["The first.", "The second."]),
        (r"\begin{mystery}The words.\end{mystery}", []),
        (r"\startmath the x_1 value \stopmath", []),
        ("The words.\n\\endinput\nThe rest.", ["The words."]),
        (r"\paragraph{Title} {\em It} is so.", ["<TERM:It> is so."]),
    ],
)
def test_fragments(text: str, expected: list[str]) -> None:
    assert shown(read_latex(text.encode())) == expected


def test_included_files_are_named_and_not_opened() -> None:
    document = read_latex(b"\\input{intro} \\include{parts/end}\n\\input bare\n% \\input{old}")
    assert document.notes == ["It includes intro, parts/end, bare: give the folder or zip to edit them too."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("One.\n\nIt is \\emph{open", "the { on line 3 is never closed"),
        ("It is shut}", "closes nothing"),
        ("It costs $5.\n\nOr $6.", r"the \$ on line 1"),
        ("\\begin{verbatim} on", "never closed"),
        ("\\begin{itemize}" * 5000 + "\\end{itemize}" * 5000, "nested more than"),
    ],
    ids=["brace", "stray", "dollar", "verbatim", "nesting"],
)
def test_broken_latex_is_refused_with_its_line(text: str, cause: str) -> None:
    with pytest.raises(BadInput, match=cause):
        read_latex(text.encode())
