"""Sample texts. All are model-written, also those in a person's manner."""

import pytest


@pytest.fixture(scope="session")
def stock():
    return (
        "In today's rapidly evolving world, urban beekeeping plays a pivotal role in fostering biodiversity, "
        "resilience, and community. By delving into the intricate interplay between hives and gardens, "
        "researchers have gained valuable insights, paving the way for greener cities. It is important to "
        "note that these efforts not only enhance pollination but also serve as a testament to cooperation."
    )


@pytest.fixture(scope="session")
def notes():
    return (
        "We ran the pump for two days and it leaked. Bad seal, probably. Tom took the head off on Friday and "
        "found that the gasket had been put in upside down by whoever had it before us, so we turned it over "
        "and tried it again at 3 bar. It held. I still don't trust the gauge much."
    )


@pytest.fixture(scope="session")
def learner():
    return (
        "Nowadays many people think that living in big city is better. In my opinion, I agree with this "
        "idea. Firstly, there are many schools and hospitals in the city. Secondly, people can find a good "
        "job very easily. Moreover, the transport is very convenient for students. However, the air is not "
        "clean. In conclusion, I think the city has more advantages than disadvantages."
    )
