"""A question with its answer, as the ledger keeps it and as a debate weighs it."""

from dataclasses import dataclass, replace

from science.checks.identity import fingerprint
from science.findings import Finding, FlawKind, Status
from science.simulations.amounts import convenient, written
from science.simulations.claims import Claim, Verdict
from science.simulations.questions import Question
from science.simulations.runs import Ending, Run
from science.simulations.setups import Input, Origin

CHECK = "simulation"

_SAYS = {
    Verdict.SUPPORTED: "so {} holds",
    Verdict.REFUTED: "so {} is false",
    Verdict.INCONCLUSIVE: "too close to decide whether {}",
}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    error: float
    text: str
    note: str
    """What its error bar is made of."""


@dataclass(frozen=True)
class Trial:
    verdict: Verdict | None
    """None for figures about which nothing was claimed."""
    reason: str = ""
    """Why there are no figures."""
    crashed: bool = False
    text: str = ""
    """The request."""
    template: str = ""
    inputs: tuple[Input, ...] = ()
    claim: Claim | None = None
    figures: tuple[Figure, ...] = ()
    notes: tuple[str, ...] = ()
    solver: str = ""
    fingerprint: str = ""
    number: int = 0
    """Of its run in the ledger."""
    cached: bool = False
    quote: str = ""
    """The words of the hypothesis that make the claim."""
    by_model: bool = False
    unquoted: bool = False
    """The claim's threshold stands on the `simulate:` line alone, and not in the prose."""

    @property
    def kind(self) -> object:
        return self.claim and (self.template, self.claim.output, self.claim.op)

    @property
    def is_evidence(self) -> bool:
        return self.verdict in _SAYS

    @property
    def figure(self) -> Figure | None:
        """The one that the claim is about."""
        return next((f for f in self.figures if self.claim and f.name == self.claim.output), None)

    @property
    def assumed(self) -> list[Input]:
        return [given for given in self.inputs if given.origin is Origin.ASSUMED]

    @property
    def is_proof(self) -> bool:
        """Code can verify that a number is in the text, but not that a model gave it the right role."""
        return self.verdict is Verdict.REFUTED and not (self.assumed or self.by_model)

    @property
    def outcome(self) -> str:
        if not (self.verdict and self.claim and self.figure):
            return self.reason or "It makes no claim about the result."
        says = _SAYS[self.verdict].format(self.claim.text)
        return f"{self.solver} gives {self.figure.name} = {self.figure.text}, {says}."

    @property
    def caveat(self) -> str:
        assumed = ", ".join(f"{given.name} = {given.text}" for given in self.assumed)
        parts = ["a model's reading of the text"] * self.by_model + [f"assuming {assumed}"] * bool(assumed)
        if self.unquoted and self.verdict is Verdict.SUPPORTED and not parts:
            return "The prose does not give this threshold, so see that it claims no more."
        return f"This rests on {', and on '.join(parts)}." if parts and self.is_evidence else ""

    @property
    def finding(self) -> Finding:
        if self.is_proof:
            status = Status.FAIL
        elif self.verdict is Verdict.SUPPORTED and not self.assumed:
            status = Status.PASS
        else:
            status = (
                Status.WARN if self.is_evidence else Status.ERROR if self.crashed else Status.NOT_APPLICABLE
            )
        message = f"{self.outcome} {self.caveat}".strip()
        return Finding(
            CHECK, status, message, self.quote, kind=FlawKind.SIMULATION, fingerprint=self.fingerprint
        )

    def assuming(self, names: set[str]) -> "Trial":
        inputs = (replace(i, origin=Origin.ASSUMED) if i.name in names else i for i in self.inputs)
        return replace(self, inputs=tuple(inputs))


def trial_of(question: Question, run: Run) -> Trial:
    claim, figures = question.claim, []
    for name, result in run.results.items():
        unit = question.units.get(name) or convenient(result.unit, result.value)
        parts = {"numerical": result.numerical, "method": result.method, "inputs": result.uncertainty}
        note = ", ".join(f"{part} {error / unit.scale:.2g}" for part, error in parts.items() if error)
        text = written(result.value, unit, result.error)
        figures.append(
            Figure(name, result.value, result.unit, result.error, text, f"{note} {unit.text}".strip())
        )
    verdict = None
    if run.ending is not Ending.DONE:
        verdict = Verdict.NOT_APPLICABLE if run.ending is Ending.DECLINED else Verdict.UNAVAILABLE
    elif claim:
        verdict = claim.verdict_on(run.results[claim.output].value, run.results[claim.output].error)
    about = claim and f"{claim.output} {claim.op} {claim.value:.9g} {claim.tolerance:.9g}"
    return Trial(
        verdict,
        run.reason,
        crashed=run.ending is Ending.FAILED,
        text=str(question.request),
        template=question.setup.template,
        inputs=tuple(question.setup.inputs),
        claim=claim,
        figures=tuple(figures),
        notes=run.notes,
        solver=run.solver,
        fingerprint=fingerprint(CHECK, question.setup.key, about or ""),
    )
