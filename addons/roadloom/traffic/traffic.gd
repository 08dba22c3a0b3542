class_name RoadloomTraffic
extends Node3D
## Cars and people on a Roadloom world. It runs by itself, and brakes for every rigid body and character in the scene.
##
## Places are in global space. After a change of a property, call [method restart].

## A world with more lanes than this has traffic only round the world's target.
const SMALL_WORLD_KM := 30.0
const STATES: PackedStringArray = ["red", "amber", "green"]
const FIRST_SEARCH_M := 8.0
## This slack keeps rounding in the sum of many frames from running one step too many.
const ROUNDING_S := 1e-6

@export var network: RoadloomNetwork
@export var models: RoadloomModels
@export_range(0.0, 50.0, 0.5, "or_greater") var cars_per_km := 10.0
@export_range(0, 2000, 1, "or_greater") var most_cars := 300
@export_range(0.0, 100.0, 0.5, "or_greater") var people_per_km := 15.0
@export_range(0, 2000, 1, "or_greater") var most_people := 150
## How far round the target a large world has traffic. With 0 it has traffic everywhere.
@export_range(0.0, 2000.0, 10.0, "or_greater", "suffix:m") var radius_m := 400.0
## The same seed gives the same traffic, until something of the game's gets in its way.
@export var random_seed := 1
## Your own cars, in place of the built-in ones. Each stands on its origin and faces -Z.
## One with a method [code]show_car(car: RoadloomCar)[/code] has it called after each step.
@export var car_scenes: Array[PackedScene] = []
## Your own people. One with a method [code]show_person(person: RoadloomPerson)[/code] has it called in each frame.
@export var person_scenes: Array[PackedScene] = []
## Adds a [Path3D] for each lane under a child called Lanes.
@export var lanes_as_paths := false

## All the state. It is made when the node enters the tree, and anew by [method restart].
var simulation: RoadloomSimulation

var _world: RoadloomWorld
var _bodies: RoadloomBodies
var _cars: RoadloomCarView
var _people: RoadloomPeopleView
var _signals: RoadloomSignalView
var _lane_paths: Node3D
var _router: RoadloomRouter
var _lane_numbers: Dictionary[String, int] = {}
## How far the steps have run ahead of the time that has passed.
var _lag_s := 0.0


func _ready() -> void:
	_world = RoadloomWorld.above(self)
	for lane in network.lane_ids.size():
		_lane_numbers[network.lane_ids[lane]] = lane
	restart()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and simulation:
		simulation.clear()


func _physics_process(delta: float) -> void:
	advance(delta)
	_cars.move_nodes(_lag())


func _process(_delta: float) -> void:
	var lag := _lag()
	if get_tree().physics_interpolation:
		lag += (1.0 - Engine.get_physics_interpolation_fraction()) / Engine.physics_ticks_per_second / RoadloomRoads.STEP_S
	_cars.move_copies(lag)
	_people.move_people(lag)
	if _world and _world.darkness > 0.0:
		_world.show_headlights(get_car_transforms())


## Starts the traffic afresh, with every road open.
func restart() -> void:
	if simulation:
		simulation.clear()
	for view: Node in [_cars, _people, _signals, _lane_paths]:
		if view:
			remove_child(view)
			view.queue_free()
	var vehicles := _vehicles()
	simulation = RoadloomSimulation.new(network, vehicles, random_seed)
	simulation.cars_per_km = cars_per_km
	simulation.most_cars = most_cars
	simulation.people_per_km = people_per_km
	simulation.most_people = most_people
	_lag_s = 0.0
	_bodies = RoadloomBodies.new(self, simulation)
	_cars = RoadloomCarView.new(simulation, vehicles, models.paints)
	_people = RoadloomPeopleView.new(simulation.crowd, models, person_scenes)
	_signals = RoadloomSignalView.new(network)
	_lane_paths = _all_lane_paths() if lanes_as_paths else null
	for view: Node in [_cars, _people, _signals, _lane_paths]:
		if view:
			add_child(view)
	# The game's own scripts first place its player, so that no car starts on top of it.
	_fill.call_deferred()


## Runs the steps that are due. The node does this in each physics frame, unless its physics processing is turned off.
func advance(seconds: float) -> void:
	var steps := simulation.roads.steps
	_lag_s -= seconds
	while _lag_s < -ROUNDING_S:
		_follow_game()
		simulation.step()
		_lag_s += RoadloomRoads.STEP_S
	if simulation.roads.steps != steps:
		_cars.update_cars(_lag())
		_signals.update_heads(_aspect_of)


## Every car. A car keeps its order among the others for as long as it is on the road.
func get_cars() -> Array[RoadloomCar]:
	_follow_game_at_start()
	return simulation.population.slots.filter(func(car: RoadloomCar) -> bool: return car != null)


## The middle of each of [method get_cars], on the road and facing -Z.
func get_car_transforms() -> Array[Transform3D]:
	var transforms: Array[Transform3D] = []
	var placing := global_transform
	var lag := _lag()
	for car in get_cars():
		transforms.append(placing * car.pose(lag))
	return transforms


func get_people() -> Array[RoadloomPerson]:
	_follow_game_at_start()
	return simulation.crowd.people.duplicate()


## The feet of each of [method get_people], facing -Z.
func get_person_transforms() -> Array[Transform3D]:
	var transforms: Array[Transform3D] = []
	for person in get_people():
		transforms.append(global_transform * person.pose(_lag()))
	return transforms


## The nearest place on any lane, however far. Height counts, so a bridge is told from the road under it.
## It is null in a world with no lanes.
func get_nearest_lane(point: Vector3) -> RoadloomLanePlace:
	var search_m := FIRST_SEARCH_M
	while network.lane_ids and point.is_finite():
		var near := network.lanes.within(to_local(point), search_m)
		var best := network.NONE
		for lane in near:
			if best == network.NONE or near[lane].y < near[best].y:
				best = lane
		if best != network.NONE:
			var place := get_lane_place(network.lane_ids[best], near[best].x)
			place.apart_m = near[best].y
			return place
		search_m *= 2.0
	return null


func get_lane_place(lane: String, distance_m: float) -> RoadloomLanePlace:
	if not _has_lane(lane):
		return null
	var number := _lane_numbers[lane]
	var place := RoadloomLanePlace.new()
	place.lane = lane
	place.road = network.lane_roads[number]
	place.street = network.lane_names[number]
	place.distance_m = clampf(distance_m, 0.0, network.lanes.length_m(number))
	place.transform = global_transform * network.lanes.pose_at(number, distance_m)
	return place


## The quickest route that keeps off closed roads. It is null where there is none.
func get_route(from: RoadloomLanePlace, to: RoadloomLanePlace) -> RoadloomRoute:
	if not _router:
		_router = RoadloomRouter.new(network)
	var start := Vector2(_lane_numbers[from.lane], from.distance_m)
	var route := _router.route(start, Vector2(_lane_numbers[to.lane], to.distance_m), simulation.roads.closed.keys())
	if route:
		route.points = global_transform * route.points
	return route


## The middle line of a lane, in this node's space, tilted as the road is banked.
func get_lane_curve(lane: String) -> Curve3D:
	if not _has_lane(lane):
		return null
	var curve := Curve3D.new()
	var lines := network.lanes
	for i in range(lines.first[_lane_numbers[lane]], lines.first[_lane_numbers[lane] + 1]):
		curve.add_point(lines.points[i])
		curve.set_point_tilt(curve.point_count - 1, -atan(lines.corner_slants[i].z))
	return curve


## What a car that wants to enter a lane is shown: "free", "green", "amber", "red" or "closed".
func get_path_state(lane: String) -> String:
	if not _has_lane(lane):
		return "closed"
	var link := network.lane_first_link[_lane_numbers[lane]]
	if simulation.roads.closed.has(link):
		return "closed"
	return STATES[_aspect_of(link)] if network.phases[link] or simulation.roads.forced.has(link) else "free"


## Opens or shuts a lane, whatever its junction's signals and signs say. Cars that are too near to stop still pass.
func set_path_open(lane: String, is_open: bool) -> void:
	if _has_lane(lane):
		simulation.roads.forced[network.lane_first_link[_lane_numbers[lane]]] = is_open


## Hands a lane back to its junction's signals and signs.
func reset_path(lane: String) -> void:
	if _has_lane(lane):
		simulation.roads.forced.erase(network.lane_first_link[_lane_numbers[lane]])


## Cars and routes go round a closed road. Those that are on it drive out.
func set_road_open(road: String, is_open: bool) -> void:
	if road.is_empty() or not network.lane_roads.has(road):
		push_error('There is no road "%s". Use the road of a lane place, or an id from the world file.' % road)
		return
	simulation.roads.set_road_open(road, is_open)
	for car in get_cars():
		car.plan = null
		car.wish_road = network.NONE


func _lag() -> float:
	return clampf(_lag_s / RoadloomRoads.STEP_S, 0.0, 1.0)


func _has_lane(lane: String) -> bool:
	if not _lane_numbers.has(lane):
		push_error('There is no lane "%s". Use an id from get_nearest_lane() or from lanes.json.' % lane)
	return _lane_numbers.has(lane)


func _aspect_of(link: int) -> int:
	if simulation.roads.closed.has(link):
		return RoadloomSignals.RED
	if simulation.roads.forced.has(link):
		return RoadloomSignals.GREEN if simulation.roads.forced[link] else RoadloomSignals.RED
	return simulation.signals.aspect_of(simulation.signals.phase_of(network.phases[link]))


func _follow_game() -> void:
	_bodies.update()
	var is_everywhere := radius_m <= 0.0 or network.lane_km <= SMALL_WORLD_KM or not _world
	simulation.follow(Vector3.ZERO if is_everywhere else _world.get_focus(), INF if is_everywhere else radius_m)


func _follow_game_at_start() -> void:
	if simulation.roads.steps == 0 and is_inside_tree():
		_follow_game()


func _fill() -> void:
	_follow_game_at_start()
	_cars.update_cars(0.0)
	_signals.update_heads(_aspect_of)


## The kinds of vehicle: the user's scenes, each as long as its shapes reach, or else the built-in ones.
func _vehicles() -> Array[RoadloomVehicle]:
	var vehicles: Array[RoadloomVehicle] = []
	for scene in car_scenes:
		var node: Node3D = scene.instantiate()
		var box := RoadloomBodies.box_of(node)
		node.free()
		var vehicle: RoadloomVehicle = models.vehicles[0].duplicate()
		vehicle.mesh = null
		vehicle.scene = scene
		vehicle.resource_name = scene.resource_path.get_file().get_basename()
		vehicle.length_m = 2.0 * maxf(-box.position.z, box.end.z)
		vehicle.width_m = 2.0 * maxf(-box.position.x, box.end.x)
		vehicle.height_m = box.end.y
		if vehicle.length_m <= network.longest_m + 0.01 and vehicle.width_m <= network.widest_m + 0.01:
			vehicles.append(vehicle)
			continue
		var sizes: Array = [scene.resource_path, vehicle.length_m, vehicle.width_m, network.longest_m, network.widest_m]
		push_error("%s is %.2f m by %.2f m, and the roads leave room for %.2f m by %.2f m. Make its shapes smaller." % sizes)
	return vehicles if vehicles else models.vehicles


func _all_lane_paths() -> Node3D:
	var holder := Node3D.new()
	holder.name = "Lanes"
	for lane in network.lane_ids:
		var path := Path3D.new()
		path.name = lane.validate_node_name()
		path.curve = get_lane_curve(lane)
		path.set_meta(&"lane", lane)
		holder.add_child(path, true)
	return holder
