"""Feed mutated files to the parsers, the checks and the simulator.

    python -m tools.fuzz [--runs N] [--seed N] [TARGET...]

Anything but success or a clear refusal is a fault, and so is a slow answer.
A target is a function of the bytes and a scratch folder. Add one with `@target(sample, ...)`.
"""

import argparse
import faulthandler
import sys
import tempfile

from tools.fuzz.harness import HUNG_SECONDS, TARGETS, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--runs", type=int, default=1000, help="inputs for each target")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    faulthandler.enable()
    total = 0
    for name in options.targets or TARGETS:
        found = faults(
            name, options.runs, options.seed, lambda: faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        )
        kinds = {fault.report: fault.data for fault in found}
        for report, data in kinds.items():
            with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as kept:
                kept.write(data)
            print(f"{kept.name}:\n{report}")
        print(f"{name}: {options.runs:,} inputs, {len(kinds)} kinds of fault", flush=True)
        total += len(kinds)
    faulthandler.cancel_dump_traceback_later()
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
