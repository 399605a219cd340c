"""Usage: overland_flow.py SIDE CELL_M DEPTH_M. Times Landlab's OverlandFlow on the flood of bench/flood.h, in JSON."""
import json
import sys
import time

import landlab
import numpy as np
from landlab.components import OverlandFlow

TIMING_S = 2
MANNING_N = 0.035  # Welkin's default


def million_cell_steps_s(side: int, cell_m: float, depth_m: float) -> float:
    """The fastest step counts, in processor time."""
    grid = landlab.RasterModelGrid((side, side), xy_spacing=cell_m)
    grid.set_closed_boundaries_at_grid_edges(True, True, True, True)
    rows, columns = np.divmod(np.arange(side * side), side)
    grid.add_field("topographic__elevation", 0.3 * np.sin(0.11 * columns) * np.cos(0.07 * rows), at="node")
    depths_m = grid.add_full("surface_water__depth", depth_m, at="node")
    flow = OverlandFlow(grid, mannings_n=MANNING_N)
    least_s = float("inf")
    end_s = time.process_time() + TIMING_S
    while time.process_time() < end_s:
        start_s = time.process_time()
        flow.overland_flow()  # with no length, one step
        least_s = min(least_s, time.process_time() - start_s)
    if not 0.01 < np.ptp(depths_m) < depth_m:
        raise RuntimeError("the water has stood still, or blown up")
    return 1e-6 * side * side / least_s


if __name__ == "__main__":
    speed = million_cell_steps_s(int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
    print(json.dumps({"version": landlab.__version__, "million_cell_steps_s": speed}))
