"""NumPy, which only tuning needs. Its arrays are used without their shapes' types."""

from typing import Any

import numpy

Array = Any

np: Any = numpy
