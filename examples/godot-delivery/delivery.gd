class_name Delivery
extends Node3D
## One delivery: a parcel goes to a door some way off, along a line on the road.

signal delivered

## The door is the one whose route is nearest to this length, among some that are tried.
const WANTED_M := 500.0
const SHORTEST_M := 100.0
const DOORS_TRIED := 40
const ARRIVED_M := 8.0
const STOPPED_MPS := 1.0
## A new route is found when the car is this far from the line.
const STRAYED_M := 15.0
const LINE_WIDTH_M := 0.5
const LINE_LIFT_M := 0.06

var route: RoadloomRoute
var is_delivered := false

var _door: RoadloomPlace
var _elapsed_s := 0.0

@onready var _world: RoadloomWorld = $World
@onready var _traffic: RoadloomTraffic = $World/Traffic
@onready var _car: RoadloomPlayerCar = $Car
@onready var _beacon: Node3D = $Beacon
@onready var _line: MeshInstance3D = $Line
@onready var _task: Label = $Task


func _ready() -> void:
	($Credit as Label).text = _world.data.credit
	_choose_door()
	# On a piece of a map, the first street may lead only to its edge. The car then starts before some door.
	for door in _some_doors():
		if not _door:
			_car.place_at(_traffic.get_lane_place(door.lane, door.distance_m).transform)
			_choose_door()
	if not _door:
		_finish("No door can be reached from here, so just drive.")
		return
	_beacon.position = _door.stop
	_draw_route()


func _physics_process(delta: float) -> void:
	_elapsed_s += delta
	if _car.position.distance_to(_door.stop) < ARRIVED_M and _car.linear_velocity.length() < STOPPED_MPS:
		is_delivered = true
		_finish("Delivered in %d seconds." % _elapsed_s)
		delivered.emit()
	elif Engine.get_physics_frames() % Engine.physics_ticks_per_second == 0 or _task.text.is_empty():
		_guide()


func _some_doors() -> Array[RoadloomPlace]:
	var doors := _world.get_doors().filter(func(door: RoadloomPlace) -> bool: return not door.lane.is_empty())
	return doors.slice(0, doors.size(), 1 + floori(float(doors.size()) / DOORS_TRIED))


func _choose_door() -> void:
	for door in _some_doors():
		var own := _route_to(door)
		if own and own.length_m > SHORTEST_M and (not route or absf(own.length_m - WANTED_M) < absf(route.length_m - WANTED_M)):
			route = own
			_door = door


## Says how far there is still to go, and finds a new route if the car has left this one.
func _guide() -> void:
	var nearest := 0
	for i in route.points.size():
		if route.points[i].distance_to(_car.position) < route.points[nearest].distance_to(_car.position):
			nearest = i
	var fresh := _route_to(_door) if route.points[nearest].distance_to(_car.position) > STRAYED_M else null
	if fresh:
		route = fresh
		nearest = 0
		_draw_route()
	var left_m := route.length_m * (1.0 - float(nearest) / route.points.size())
	_task.text = "Take the parcel to %s, and stop there. %d m to go." % [_door.address if _door.address else _door.id, left_m]


func _route_to(door: RoadloomPlace) -> RoadloomRoute:
	return _traffic.get_route(_traffic.get_nearest_lane(_car.position), _traffic.get_lane_place(door.lane, door.distance_m))


func _draw_route() -> void:
	var mesh := ImmediateMesh.new()
	if route.points.size() > 2:
		mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
		for i in range(1, route.points.size()):
			var right := (route.points[i] - route.points[i - 1]).cross(Vector3.UP).normalized() * LINE_WIDTH_M / 2.0
			mesh.surface_add_vertex(route.points[i] + Vector3.UP * LINE_LIFT_M + right)
			mesh.surface_add_vertex(route.points[i] + Vector3.UP * LINE_LIFT_M - right)
		mesh.surface_end()
	_line.mesh = mesh


func _finish(words: String) -> void:
	_task.text = words
	_beacon.hide()
	_line.hide()
	set_physics_process(false)
