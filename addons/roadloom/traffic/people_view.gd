class_name RoadloomPeopleView
extends Node3D
## Shows the people, as copies of the built-in figure or as the user's scenes.

const GOLDEN := 0.618034

var _crowd: RoadloomCrowd
var _cycle_m: float
var _scenes: Array[PackedScene]
var _copies: RoadloomCopies
var _nodes: Dictionary[RoadloomPerson, Node3D] = {}


func _init(crowd: RoadloomCrowd, models: RoadloomModels, scenes: Array[PackedScene]) -> void:
	_crowd = crowd
	_cycle_m = models.walk_cycle_m
	_scenes = scenes
	_copies = RoadloomCopies.new(models.person)
	add_child(_copies)
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Call it in each drawn frame.
func move_people(lag: float) -> void:
	if _scenes:
		_move_nodes(lag)
		return
	_copies.show_count(_crowd.people.size())
	var multimesh := _copies.multimesh
	for i in _crowd.people.size():
		var person := _crowd.people[i]
		var own := fmod(person.id * GOLDEN, 1.0)
		var walked_m := person.walked_m - lag * person.speed_mps * RoadloomRoads.STEP_S
		multimesh.set_instance_transform(i, person.pose(lag))
		multimesh.set_instance_custom_data(i, Color(fmod(walked_m / _cycle_m + own, 1.0), minf(1.0, person.speed_mps), own))


func _move_nodes(lag: float) -> void:
	var gone := _nodes
	_nodes = {}
	for person in _crowd.people:
		var node: Node3D = gone[person] if gone.has(person) else _scenes[person.id % _scenes.size()].instantiate()
		node.transform = person.pose(lag)
		if not gone.erase(person):
			add_child(node)
		_nodes[person] = node
		if node.has_method(&"show_person"):
			node.call(&"show_person", person)
	for person in gone:
		gone[person].queue_free()
