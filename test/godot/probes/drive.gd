extends "probe.gd"
## Plays the demo: steers its car along the delivery's route, among the traffic and by the signals, and stops at the door.

const CRUISE_MPS := 9.0
const SIDEWAYS_MPS2 := 2.5
const BRAKING_MPS2 := 2.0
## It keeps this far from the middle of a car on its line.
const CLEAR_M := 8.0


func _run() -> Variant:
	var scene: PackedScene = load("res://main.tscn")
	var game: Delivery = scene.instantiate()
	root.add_child(game)
	var car: RoadloomPlayerCar = game.get_node("Car")
	var traffic := traffic_of(game.get_node("World"))
	car.reads_keys = false
	RenderingServer.render_loop_enabled = false
	var points := game.route.points
	var found := {"routeM": game.route.length_m, "strayM": 0.0, "offHeightM": 0.0, "seconds": 0.0}
	var entries := _entries_of(game.route, traffic)
	var at := 0
	var most_s: float = options["seconds"]
	while not game.is_delivered and found["seconds"] < most_s:
		await physics_frame
		while at + 2 < points.size() and points[at + 1].distance_to(car.position) <= points[at].distance_to(car.position):
			at += 1
		var end := points.size()
		for entry in entries:
			if entry > at + 1 and traffic.get_path_state(entries[entry]) in ["red", "amber"]:
				end = mini(end, entry + 1)
		_steer(car, points.slice(at, end), traffic.get_car_transforms())
		var off := car.position - Geometry3D.get_closest_point_to_segment_uncapped(car.position, points[at], points[at + 1])
		found["strayM"] = max(found["strayM"], Vector2(off.x, off.z).length())
		found["offHeightM"] = max(found["offHeightM"], absf(off.y))
		found["seconds"] += 1.0 / Engine.physics_ticks_per_second
	var file: String = options.get("file", "")
	if file:
		RenderingServer.render_loop_enabled = true
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(file)
	found.merge({"isDelivered": game.is_delivered, "cars": traffic.get_cars().size(), "at": numbers_of(car.position)})
	found["physics"] = car.get_world_3d().direct_space_state.get_class()
	return found


## The lanes of a route, by the number of the point at which each starts.
func _entries_of(route: RoadloomRoute, traffic: RoadloomTraffic) -> Dictionary[int, String]:
	var entries: Dictionary[int, String] = {}
	for lane in route.lanes:
		var start := traffic.get_lane_place(lane, 0.0).transform.origin
		for i in route.points.size():
			if route.points[i].distance_to(start) < 0.1:
				entries[i] = lane
	return entries


func _steer(car: RoadloomPlayerCar, ahead: PackedVector3Array, others: Array[Transform3D]) -> void:
	var speed_mps := car.get_speed_mps()
	var aim := car.to_local(ahead[mini(2 + int(speed_mps / 5.0), ahead.size() - 1)])
	car.steer = clampf(atan(2.0 * car.WHEELBASE_M * aim.x / aim.length_squared()) / car.get_most_steer_rad(), -1.0, 1.0)
	var wanted_mps := minf(CRUISE_MPS, sqrt(2.0 * BRAKING_MPS2 * maxf(0.0, 2.0 * ahead.size() - 6.0)))
	for i in range(1, mini(ahead.size() - 1, 16)):
		var turn_rad := (ahead[i] - ahead[i - 1]).angle_to(ahead[i + 1] - ahead[i])
		wanted_mps = minf(wanted_mps, sqrt(2.0 * SIDEWAYS_MPS2 / maxf(turn_rad, 1e-3) + 2.0 * BRAKING_MPS2 * (i - 1)))
		for other in others:
			if other.origin.distance_to(ahead[i]) < 1.8 and other.basis.z.dot(ahead[i] - ahead[i - 1]) < 0.0:
				wanted_mps = minf(wanted_mps, sqrt(2.0 * BRAKING_MPS2 * maxf(0.0, 2.0 * i - CLEAR_M)))
	car.throttle = 0.0 if wanted_mps == 0.0 and speed_mps < 0.6 else clampf(wanted_mps - speed_mps, -1.0, 1.0)
