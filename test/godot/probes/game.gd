extends "probe.gd"
## Plays with the traffic as a game does. The options name one of the trials below.

var _world: RoadloomWorld
var _traffic: RoadloomTraffic


func _run() -> Variant:
	var folder: String = options["folder"]
	_world = make_world(folder, {"cars_per_km": 15.0, "most_people": 60, "lanes_as_paths": true})
	_traffic = traffic_of(_world)
	# A world may stand anywhere in a scene.
	_world.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(300.0, 20.0, -50.0))
	root.add_child(_world)
	var trial: String = options["trial"]
	return await call(trial)


## Stands a body in a lane for a time, and then takes it away.
func block() -> Dictionary:
	var place := _place_of("place")
	var body := CharacterBody3D.new()
	body.add_child(_box(Vector3(1.8, 1.4, 4.4)))
	body.transform = place.transform
	root.add_child(body)
	_traffic.restart()
	var nearest_m := INF
	for step in 1200:
		_traffic.advance(0.1)
		for car in _traffic.get_cars():
			if car.get_lane() == place.lane:
				nearest_m = minf(nearest_m, _world.to_global(car.pose().origin).distance_to(body.position) - car.length_m / 2.0)
	var queue := _traffic.get_cars().filter(func(car: RoadloomCar) -> bool: return car.get_lane() == place.lane and car.speed_mps == 0.0)
	await wait_frames(3)
	var eye := place.transform.translated_local(Vector3(0.0, 0.8, 2.5))
	var hit := root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(eye.origin, eye * Vector3(0, 0, 9)))
	var behind: Node = hit.get("collider", root)
	body.free()
	_traffic.advance(40.0)
	var left := queue.filter(func(car: RoadloomCar) -> bool: return car.link and car.standing_s > 39.0)
	return {"nearestM": nearest_m, "queue": queue.size(), "isSolid": behind.has_meta("car"), "left": left.size()}


## Counts the cars that enter a lane while it is open, shut and handed back, and while its road is closed and open again.
func close() -> Dictionary:
	var place := _place_of("place")
	var found := {"open": _count_entries(place.lane)}
	_traffic.set_path_open(place.lane, false)
	found["shut"] = _count_entries(place.lane)
	_traffic.reset_path(place.lane)
	found["reset"] = _count_entries(place.lane)
	_traffic.set_road_open(place.road, false)
	found["closed"] = _count_entries(place.lane)
	_traffic.set_road_open(place.road, true)
	found["reopened"] = _count_entries(place.lane)
	return found


## What the paths at signals showed as cars entered them.
func obey() -> Dictionary:
	var states: Dictionary[String, int] = {}
	var lanes: Dictionary[int, String] = {}
	for step in 1800:
		_traffic.advance(0.1)
		for car in _traffic.get_cars():
			if lanes.get(car.id, car.get_lane()) != car.get_lane():
				var state := _traffic.get_path_state(car.get_lane())
				states[state] = states.get(state, 0) + 1
			lanes[car.id] = car.get_lane()
	return states


func navigate() -> Dictionary:
	var routes := []
	for pair: Array in options["pairs"]:
		var from := _traffic.get_nearest_lane(_world.to_global(vector_of(pair[0])))
		var to := _traffic.get_nearest_lane(_world.to_global(vector_of(pair[1])))
		var route := _traffic.get_route(from, to)
		var longest_step_m := 0.0
		for i in range(1, route.points.size()):
			longest_step_m = maxf(longest_step_m, route.points[i].distance_to(route.points[i - 1]))
		var closed: String = Array(route.lanes.slice(2)).filter(func(lane: String) -> bool: return _road_of(lane) != "")[0]
		var road := _road_of(closed)
		_traffic.set_road_open(road, false)
		var detour := _traffic.get_route(from, to)
		_traffic.set_road_open(road, true)
		routes.append({
			"from": {"lane": from.lane, "distanceM": from.distance_m, "apartM": from.apart_m},
			"lanes": route.lanes,
			"timeS": route.time_s,
			"endsM": route.points[0].distance_to(from.transform.origin) + route.points[-1].distance_to(to.transform.origin),
			"longestStepM": longest_step_m,
			"closed": closed,
			"detour": detour.lanes if detour else PackedStringArray(),
		})
	var lengths_m := {}
	for path: Path3D in _traffic.get_node("Lanes").get_children():
		lengths_m[path.get_meta("lane")] = path.curve.get_baked_length()
	return {"routes": routes, "lengthsM": lengths_m}


func bring_cars() -> Dictionary:
	var van := AnimatableBody3D.new()
	van.add_to_group("vans", true)
	van.add_child(_box(Vector3(2.0, 2.0, 6.0)))
	van.get_child(0).owner = van
	_traffic.car_scenes = [_scene_of(van)]
	var walker := Node3D.new()
	walker.add_to_group("walkers", true)
	_traffic.person_scenes = [_scene_of(walker)]
	_traffic.restart()
	await wait_frames(2)
	_traffic.advance(60.0)
	await wait_frames(30)
	var nearest_m := INF
	var hits := 0
	var poses := _traffic.get_car_transforms()
	for pose in poses:
		var ray := PhysicsRayQueryParameters3D.create(pose * Vector3(0, 3, 2), pose * Vector3(0, 1, 2))
		var body: Node = root.world_3d.direct_space_state.intersect_ray(ray).get("collider", root)
		hits += int(body.is_in_group("vans"))
	for car in _traffic.get_cars():
		nearest_m = minf(nearest_m, car.ahead.at_m - car.at_m if car.ahead else INF)
	await process_frame
	var found := {"cars": poses.size(), "hits": hits, "nearestM": nearest_m, "people": _traffic.get_people().size()}
	for group: String in ["vans", "walkers"]:
		found[group] = get_nodes_in_group(group).filter(func(node: Node) -> bool: return node.has_meta("told")).size()
	return found


## How far the cars get with nothing but frames, and whether other lengths of frame give the same traffic.
func run_by_itself() -> Dictionary:
	var before := _traffic.get_car_transforms()
	await wait_frames(300)
	var after := _traffic.get_car_transforms()
	var moved := range(before.size()).filter(func(i: int) -> bool: return before[i].origin.distance_to(after[i].origin) > 5.0)
	var ends := []
	for frames: int in [1, 700]:
		_traffic.restart()
		for frame in frames:
			_traffic.advance(20.0 / frames)
		ends.append(_traffic.get_car_transforms().map(func(pose: Transform3D) -> Vector3: return pose.origin.snappedf(0.01)))
	return {"cars": before.size(), "moved": moved.size(), "people": _traffic.get_people().size(), "isSame": ends[0] == ends[1]}


func _road_of(lane: String) -> String:
	return _traffic.get_lane_place(lane, 0.0).road


func _place_of(key: String) -> RoadloomLanePlace:
	return _traffic.get_nearest_lane(_world.to_global(vector_of(options[key])))


func _count_entries(lane: String) -> int:
	# Those that had been granted their way there go through first.
	var entered: Dictionary[int, bool] = {}
	for car in _traffic.get_cars():
		for link in car.path:
			if _traffic.network.lane_ids[link.lane] == lane:
				entered[car.id] = true
	var granted := entered.size()
	for step in 200:
		_traffic.advance(0.5)
		for car in _traffic.get_cars():
			if car.get_lane() == lane:
				entered[car.id] = true
	return entered.size() - granted


static func _scene_of(node: Node3D) -> PackedScene:
	node.set_script(preload("told.gd"))
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


static func _box(size: Vector3) -> CollisionShape3D:
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	collider.position.y = size.y / 2.0
	return collider
