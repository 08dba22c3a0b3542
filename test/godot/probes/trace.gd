extends "probe.gd"
## Runs the traffic of a world, and writes where its cars and people are at each half second.

const EVERY_S := 0.5

var _data: RoadloomWorldData


func _run() -> Variant:
	var folder: String = options["folder"]
	var settings: Dictionary = options["traffic"]
	var seconds: float = options["seconds"]
	var world := add_world(folder, settings)
	_data = world.data
	return _trace(folder, traffic_of(world), seconds)


func _trace(folder: String, traffic: RoadloomTraffic, seconds: float) -> Dictionary:
	var car_file := FileAccess.open("res://%s/cars.trace" % folder, FileAccess.WRITE)
	var people_file := FileAccess.open("res://%s/people.trace" % folder, FileAccess.WRITE)
	var sizes: Dictionary[int, String] = {}
	for frame in roundi(seconds / EVERY_S) + 1:
		var cars := traffic.get_cars()
		var poses := traffic.get_car_transforms()
		for i in cars.size():
			sizes[cars[i].id] = cars[i].vehicle.resource_name
			car_file.store_csv_line(_row(frame, cars[i].id, cars[i].get_lane(), poses[i], cars[i].speed_mps))
		for person in traffic.get_people():
			var walk := traffic.network.walk_ids[person.route[0] >> 1]
			people_file.store_csv_line(_row(frame, person.id, walk, person.pose(), person.speed_mps))
		traffic.advance(EVERY_S)
	return {"sizes": sizes, "laneChanges": traffic.simulation.lane_changes.count}


func _row(frame: int, id: int, path: String, pose: Transform3D, speed_mps: float) -> PackedStringArray:
	var heading_deg := rad_to_deg(atan2(-pose.basis.z.x, pose.basis.z.z))
	var x := pose.origin.x + _data.origin_x_m
	var z := pose.origin.z + _data.origin_z_m
	var numbers := "%.3f %.3f %.3f %.2f %.2f" % [x, pose.origin.y, z, heading_deg, speed_mps]
	return PackedStringArray([str(frame * EVERY_S), str(id), path]) + numbers.split(" ")
