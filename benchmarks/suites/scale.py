"""Two cores against one, and the memory of a long file against a short one. No peers."""

from benchmarks.bench import Bench, Contender, boughs, measure, row

SPARSE = "".join({0: "1", 30: "2", 60: "3", 10: "4", 40: "5"}.get(cell, ".") for cell in range(81))


def two_cores(bench: Bench) -> None:
    puzzles = bench.generated("some", "sudoku", "generate", "--count", 10_000).read_bytes()
    for title, puzzle, path in [
        ("sudoku, one sparse grid", "sudoku", bench.file("sparse", SPARSE)),
        ("sudoku, 5 million lines", "sudoku", bench.file("many", puzzles * 500)),
        (
            "cover, 16 queens",
            "cover",
            bench.generated("queens", "cover", "generate", "queens", "--size", 16),
        ),
        (
            "life, an 8x8 torus",
            "life",
            bench.generated("soup", "life", "generate", "--size", 8, "--seed", 1),
        ),
    ]:
        one, two = (
            measure(Contender(boughs(puzzle, "count", "--jobs", n, path)), cores=n) for n in (1, 2)
        )
        if one.output != two.output:
            raise SystemExit(f"{title}: the answers differ")
        row(
            title,
            f"{one.seconds:.3g} s",
            f"{two.seconds:.3g} s",
            f"{one.seconds / two.seconds:.3g}x",
            "1.7x",
        )


def memory(bench: Bench) -> None:
    puzzles = bench.generated("some", "sudoku", "generate", "--count", 10_000).read_bytes()
    for times in (10, 100):
        path = bench.file("many", puzzles * times)
        ours = Contender(boughs("sudoku", "solve", path), answer=lambda output: output.count("\n"))
        bench.reach(f"solve {10_000 * times:,} lines", ours, cores=2)


ROWS = [two_cores, memory]
