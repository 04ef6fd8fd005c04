"""The kernels share these figures. They stand apart, as editing what a kernel imports recompiles it."""

from openrts.generic.grid import UNITS

LEPTONS = UNITS  # to a cell
NEVER = 1 << 40  # a frame that no run reaches
