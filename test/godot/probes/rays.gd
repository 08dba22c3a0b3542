extends "probe.gd"
## Casts a ray down at every step along every lane of some worlds, and lists those that do not meet the road there.

const STEP_M := 0.5
const REACH_M := 1.0
const TOLERANCE_M := 0.05


func _run() -> Variant:
	var rays := 0
	var misses := PackedStringArray()
	for folder: String in options["folders"]:
		var world := add_empty_world(folder)
		await wait_frames(3)
		for lane: Dictionary in listed_in(folder, "lanes"):
			var points: Array = lane["points"]
			for i in range(1, points.size()):
				var from := _in_scene(world.data, points[i - 1])
				var to := _in_scene(world.data, points[i])
				var steps := ceili(from.distance_to(to) / STEP_M)
				for step in steps:
					var at := from.lerp(to, (step + 0.5) / steps)
					var fault := _fault_at(world, at)
					rays += 1
					if fault:
						misses.append("%s %s at %s: %s" % [folder, lane["id"], at, fault])
		world.free()
	return {"rays": rays, "misses": misses}


static func _in_scene(data: RoadloomWorldData, point: Variant) -> Vector3:
	var values: PackedFloat64Array = point
	return Vector3(values[0] - data.origin_x_m, values[1], values[2] - data.origin_z_m)


func _fault_at(world: Node3D, at: Vector3) -> String:
	var ray := PhysicsRayQueryParameters3D.create(at + Vector3.UP * REACH_M, at + Vector3.DOWN * REACH_M, 1)
	var hit := world.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return "nothing"
	var body: StaticBody3D = hit["collider"]
	var point: Vector3 = hit["position"]
	if absf(point.y - at.y) > TOLERANCE_M or not body.get_collision_layer_value(RoadloomWorld.Layer.ROAD):
		return "%s, %.3f m above" % [body.name, point.y - at.y]
	return ""
