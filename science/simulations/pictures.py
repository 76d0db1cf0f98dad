"""Draws a run's plot, and under it the result against the claim."""

import io
from typing import TYPE_CHECKING

from science.expressions.unit_words import Unit
from science.simulations.claims import Claim
from science.simulations.template import Plot
from science.simulations.trials import Figure, Trial

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLE = {"font.size": 11, "text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


def picture(plot: Plot, trial: Trial, unit: Unit | None) -> bytes:
    """A PNG that can be read on a phone. `unit` is the claim's."""
    import matplotlib
    from matplotlib.figure import Figure as Canvas

    heights = [4, 1] if trial.figure else [4]
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        canvas = Canvas(figsize=(6.4, 0.95 * sum(heights)), dpi=130, layout="constrained")
        top, *below = canvas.subplots(len(heights), height_ratios=heights, squeeze=False)[:, 0]
        for curve in plot.curves:
            top.plot(curve.x, curve.y, "o" if curve.points else "-", label=curve.label)
        top.set(xlabel=plot.x_label, ylabel=plot.y_label)
        top.set_title(plot.title, wrap=True)
        top.grid(alpha=0.25)
        if len(plot.curves) > 1:
            top.legend(frameon=False)
        if trial.figure and trial.claim and unit:
            _against(below[0], trial.figure, trial.claim, unit)
        png = io.BytesIO()
        canvas.savefig(png, format="png", metadata={"Software": None})
    return png.getvalue()


def _against(axes: "Axes", figure: Figure, claim: Claim, unit: Unit) -> None:
    value, claimed = ((each - unit.offset) / unit.scale for each in (figure.value, claim.value))
    error, tolerance = figure.error / unit.scale, claim.tolerance / unit.scale
    ends = (value - error, value + error, claimed - tolerance, claimed + tolerance)
    margin = max(0.4 * (max(ends) - min(ends)), 0.02 * abs(value)) or 1.0
    left, right = min(ends) - margin, max(ends) + margin
    low, high = {"<": (left, claimed), ">": (claimed, right), "=": ends[2:]}[claim.op]
    axes.axvspan(low, high, color="tab:green", ymax=0.6, alpha=0.2, label="claimed")
    axes.errorbar([value], [0], xerr=[error], fmt="o", color="black", capsize=5, label="simulated")
    axes.set(xlim=(left, right), yticks=[], xlabel=f"{figure.name} ({unit.text})".removesuffix(" ()"))
    axes.spines["left"].set_visible(False)
    axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, 1.1), ncols=2)
    axes.set_ylim(-1, 2.2)
