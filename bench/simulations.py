"""Prints each template's agreement with its references, as a Markdown table. It needs every solver."""

from science.simulations.catalogue import templates
from tests.support.references import references
from tests.support.solvers import run


def main() -> None:
    print(
        "| Template | Reference | Cases | Values | Tolerance | Worst miss | In error bar | Slowest |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for name in templates():
        for source in dict.fromkeys(reference.source for reference in references(name)):
            cases = [(r, run(r.request, in_job=True)) for r in references(name) if r.source == source]
            pairs = [
                (expected, done.results[expected.output]) for r, done in cases for expected in r.expected
            ]
            worst = max(abs(result.value / expected.value - 1) for expected, result in pairs)
            inside = sum(abs(result.value - expected.value) <= result.error for expected, result in pairs)
            tolerance = max(expected.tolerance for expected, _ in pairs)
            print(
                f"| `{name}` | {source} | {len(cases)} | {len(pairs)} | {tolerance * 100:.2g}% "
                f"| {worst * 100:.2g}% | {inside} | {max(done.seconds for _, done in cases):.1f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
