"""Shows results: the summary, JUnit, comparisons and the report."""
