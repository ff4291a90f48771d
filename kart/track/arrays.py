"""Many points or numbers at once. Points are complex numbers in these (x + iy)."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
