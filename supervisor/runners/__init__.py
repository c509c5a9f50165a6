"""How each kind of tool runs. Whether it may run is the gate's business."""
