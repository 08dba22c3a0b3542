class_name RoadloomCarView
extends Node3D
## Shows the cars, as copies of a built-in mesh or as the user's scenes, and makes solid those that are near an obstacle.

const SOLID_WITHIN_M := 80.0
const BLINK_S := 0.75
## The underside of a car's box.
const CLEARANCE_M := 0.15

var _simulation: RoadloomSimulation
var _paints: PackedVector3Array
var _copies: Dictionary[RoadloomVehicle, RoadloomCopies] = {}
var _drawn: Dictionary[RoadloomVehicle, Array] = {}
var _scenes: Dictionary[RoadloomCar, Node3D] = {}
var _boxes: Dictionary[RoadloomCar, Node3D] = {}


func _init(simulation: RoadloomSimulation, vehicles: Array[RoadloomVehicle], paints: PackedVector3Array) -> void:
	_simulation = simulation
	_paints = paints
	for vehicle in vehicles:
		if vehicle.mesh:
			_copies[vehicle] = RoadloomCopies.new(vehicle.mesh)
			_drawn[vehicle] = []
			add_child(_copies[vehicle])


## Call it after a step.
func update_cars(lag: float) -> void:
	for vehicle in _drawn:
		_drawn[vehicle].clear()
	for car: RoadloomCar in _scenes.keys():
		if not car.link:
			_drop(_scenes, car)
	for car: RoadloomCar in _boxes.keys():
		if not car.link or not _is_near_obstacle(car):
			_drop(_boxes, car)
	for car in _simulation.population.slots:
		if car:
			_update_car(car, lag)
	for vehicle in _drawn:
		var cars := _drawn[vehicle]
		_copies[vehicle].show_count(cars.size())
		for i in cars.size():
			var car: RoadloomCar = cars[i]
			_copies[vehicle].multimesh.set_instance_custom_data(i, _look_of(car))


## Call it in each physics frame.
func move_nodes(lag: float) -> void:
	for car in _scenes:
		_scenes[car].transform = car.pose(lag)
	for car in _boxes:
		_boxes[car].transform = car.pose(lag)


## Call it in each drawn frame.
func move_copies(lag: float) -> void:
	for vehicle in _drawn:
		var cars := _drawn[vehicle]
		var multimesh := _copies[vehicle].multimesh
		for i in cars.size():
			var car: RoadloomCar = cars[i]
			multimesh.set_instance_transform(i, car.pose(lag))


func _update_car(car: RoadloomCar, lag: float) -> void:
	if car.vehicle.mesh:
		_drawn[car.vehicle].append(car)
	elif not _scenes.has(car):
		_add(_scenes, car, _scene_of(car), lag)
	if _scenes.has(car) and _scenes[car].has_method(&"show_car"):
		_scenes[car].call(&"show_car", car)
	var is_solid := _boxes.has(car) or (_scenes.has(car) and _scenes[car].has_meta(&"is_solid"))
	if not is_solid and _is_near_obstacle(car):
		_add(_boxes, car, _box_of(car.vehicle), lag)


func _is_near_obstacle(car: RoadloomCar) -> bool:
	var place := car.pose().origin
	for obstacle in _simulation.obstacles:
		if obstacle.box.origin.distance_to(place) < SOLID_WITHIN_M:
			return true
	return false


## Its paint, and a bit for each of its brake lights and its two indicators, as `shaders/car.gdshader` reads them.
func _look_of(car: RoadloomCar) -> Color:
	var paint := _paints[hash(car.id) % _paints.size()]
	var side := car.get_indicator() if fmod(_simulation.roads.time_s / BLINK_S + car.id * 0.37, 1.0) < 0.5 else 0
	return Color(paint.x, paint.y, paint.z, 1 + 2 * int(car.is_braking) + 4 * int(side < 0) + 8 * int(side > 0))


func _scene_of(car: RoadloomCar) -> Node3D:
	var node: Node3D = car.vehicle.scene.instantiate()
	var rigid := node as RigidBody3D
	if rigid:
		rigid.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC
		rigid.freeze = true
	if node is PhysicsBody3D or node.find_children("*", "PhysicsBody3D", true, false):
		node.set_meta(&"is_solid", true)
	# A body that follows the physics ignores the moves of the node that holds it.
	for body: AnimatableBody3D in node.find_children("*", "AnimatableBody3D", true, false):
		body.sync_to_physics = false
	return node


func _box_of(vehicle: RoadloomVehicle) -> Node3D:
	var box := BoxShape3D.new()
	box.size = Vector3(vehicle.width_m, maxf(vehicle.height_m - CLEARANCE_M, CLEARANCE_M), vehicle.length_m)
	var collider := CollisionShape3D.new()
	collider.shape = box
	collider.position.y = CLEARANCE_M + box.size.y / 2.0
	var body := AnimatableBody3D.new()
	body.sync_to_physics = false
	body.collision_mask = 0
	body.set_collision_layer_value(RoadloomWorld.Layer.TRAFFIC, true)
	body.add_child(collider)
	return body


func _add(nodes: Dictionary[RoadloomCar, Node3D], car: RoadloomCar, node: Node3D, lag: float) -> void:
	node.transform = car.pose(lag)
	node.set_meta(&"car", car.id)
	nodes[car] = node
	add_child(node)


func _drop(nodes: Dictionary[RoadloomCar, Node3D], car: RoadloomCar) -> void:
	nodes[car].queue_free()
	nodes.erase(car)
