extends "probe.gd"
## Moves a target from place to place in a split build, and tells what is round it at each.


func _run() -> Variant:
	var folder: String = options["folder"]
	var world := make_world(folder)
	var stream: RoadloomStream = world.get_node("Scenery")
	world.target = Node3D.new()
	world.stream_radius_m = options["radiusM"]
	root.add_child(world.target)
	root.add_child(world)
	var stops := []
	for place: Array in options["places"]:
		var at := vector_of(place)
		world.target.position = at
		await wait_frames(2)
		var ray := PhysicsRayQueryParameters3D.create(at + Vector3.UP, at + Vector3.DOWN, 1 << (RoadloomWorld.Layer.ROAD - 1))
		var has_road := not root.world_3d.direct_space_state.intersect_ray(ray).is_empty()
		while not stream.is_loaded():
			await physics_frame
		traffic_of(world).advance(30.0)
		var cars_m := traffic_of(world).get_car_transforms().map(func(pose: Transform3D) -> float: return pose.origin.distance_to(at))
		var tiles := stream.get_children().map(func(tile: Node) -> String: return tile.name)
		stops.append({"hasRoad": has_road, "tiles": tiles, "carsM": cars_m})
	return stops
