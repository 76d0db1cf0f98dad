"""Our templates. A solver's library is imported only while solving, so that listing them is quick."""
