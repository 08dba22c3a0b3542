@tool
class_name RoadloomGrid
extends Resource
## Finds numbered things by their place in plan.

const ROWS := 1 << 32

@export_storage var cell_m: float
@export_storage var cells: Dictionary[int, PackedInt32Array]


## All that lie in the cells round a point. One that spans several cells is listed for each.
func near(point: Vector3, radius_m: float) -> PackedInt32Array:
	var found := PackedInt32Array()
	if pow(2.0 * radius_m / cell_m, 2.0) > cells.size():
		for items: PackedInt32Array in cells.values():
			found.append_array(items)
		return found
	for column in range(floori((point.x - radius_m) / cell_m), floori((point.x + radius_m) / cell_m) + 1):
		for row in range(floori((point.z - radius_m) / cell_m), floori((point.z + radius_m) / cell_m) + 1):
			if cells.has(column * ROWS + row):
				found.append_array(cells[column * ROWS + row])
	return found
