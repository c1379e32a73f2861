"""Backtests the estimates of queue waits on SWF traces, and scores them with tools/score_waits.py.

It prints a row for each trace, and the geometric means of the ratios to the recent waits' errors.
"""

from __future__ import annotations

import argparse
import json
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from import_speed import QUIPU, output_of

CHECKOUT = Path(__file__).resolve().parents[2]
TRACES = CHECKOUT.parent / "shared" / "data" / "traces"
LOSSES = ("log_error", "mae_min", "pinball90_min")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def backtest(trace: Path, options: list[str]) -> list[float]:
    """Prints the trace's row, and returns its ratios."""
    with tempfile.NamedTemporaryFile() as predictions:
        before = cpu_seconds()
        output_of(QUIPU, "backtest", trace, "--predictions", predictions.name, *options)
        seconds = cpu_seconds() - before
        scorer = CHECKOUT / "tools" / "score_waits.py"
        score = json.loads(output_of(sys.executable, scorer, trace, predictions.name, "--json"))
    ratios = [score["ratio"][loss] or float("nan") for loss in LOSSES]
    shares = [score["predictions"][name] for name in ("coverage", "coverage_over_1h")]
    print_row(
        trace.name.partition(".swf")[0],
        f"{score['scored_jobs']:,}",
        *(f"{ratio:.3f}" for ratio in ratios),
        *("" if share is None else f"{share:.1%}" for share in shares),
        f"{seconds:.0f}",
    )
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench waits", description=__doc__)
    parser.add_argument("traces", nargs="*", type=Path, metavar="TRACE", help=f"default: those in {TRACES}")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    traces = arguments.traces or sorted(TRACES.glob("*.swf*"))
    if not traces:
        parser.error(f"there is no trace in {TRACES}; name some, such as those of the Parallel Workloads Archive")

    titles = ("Trace", "Jobs scored", "Log error", "MAE", "Pinball", "Bound held", "If over 1 h", "CPU seconds")
    print_row(*titles)
    print("|---" * len(titles) + "|")
    options = [] if arguments.seed is None else [f"--seed={arguments.seed}"]
    rows = [backtest(trace, options) for trace in traces]
    print_row("Geometric mean", "", *(f"{statistics.geometric_mean(loss):.3f}" for loss in zip(*rows)), "", "", "")


if __name__ == "__main__":
    main()
