"""One module for each part of the benchmark. Its docstring is its title, and `run(bench)` prints its tables."""
