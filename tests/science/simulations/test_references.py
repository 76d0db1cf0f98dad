"""Every template, on its real solver, against values that come from elsewhere."""

import pytest

from science.simulations.catalogue import templates
from tests.support.references import references
from tests.support.solvers import results


@pytest.mark.parametrize(
    "reference",
    [
        pytest.param(reference, id=f"{name}-{number}")
        for name in templates()
        for number, reference in enumerate(references(name))
    ],
)
def test_it_agrees_and_the_error_bar_holds_the_reference(reference):
    found = results(reference.request)
    for output, value, tolerance in reference.expected:
        assert found[output].value == pytest.approx(value, rel=tolerance, abs=0), output
        assert abs(found[output].value - value) <= found[output].error, output
