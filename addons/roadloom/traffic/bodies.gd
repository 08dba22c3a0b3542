class_name RoadloomBodies
extends RefCounted
## Finds the bodies of a scene that traffic must not hit, and keeps an obstacle where each one is.

## A node of any kind in the first group is an obstacle. A body in the second is none.
const HEEDED_GROUP := &"roadloom_obstacles"
const IGNORED_GROUP := &"roadloom_ignored"
## The box of a node that has no shapes and no meshes.
const USUAL_BOX := AABB(Vector3(-0.9, 0.0, -2.2), Vector3(1.8, 1.4, 4.4))

var _traffic: Node3D
var _simulation: RoadloomSimulation
## The box of each body in its own space. It is measured in the step after the body came, when it has its shapes.
var _boxes: Dictionary[Node3D, AABB] = {}
var _obstacles: Dictionary[Node3D, RoadloomObstacle] = {}


func _init(traffic: Node3D, simulation: RoadloomSimulation) -> void:
	_traffic = traffic
	_simulation = simulation
	traffic.get_tree().node_added.connect(_on_node_added)
	traffic.get_tree().node_removed.connect(_on_node_removed)
	traffic.tree_entered.connect(_find_all)
	_find_all()


## The box round a node's collision shapes, or else round its meshes, in its own space. It need not be in a tree.
static func box_of(root: Node3D) -> AABB:
	for kind: String in ["CollisionShape3D", "MeshInstance3D"]:
		var box := AABB()
		for node: Node3D in [root] + root.find_children("*", kind, true, false):
			var own := placing_in(root, node) * _own_box(node) if node.is_class(kind) else AABB()
			if own.has_surface():
				box = box.merge(own) if box.has_surface() else own
		if box.has_surface():
			return box
	return USUAL_BOX


## The transform of a node in the space of one of its ancestors.
static func placing_in(root: Node, node: Node) -> Transform3D:
	if node == root:
		return Transform3D.IDENTITY
	var spatial := node as Node3D
	return placing_in(root, node.get_parent()) * (spatial.transform if spatial else Transform3D.IDENTITY)


## Call it before each step.
func update() -> void:
	for node in _traffic.get_tree().get_nodes_in_group(HEEDED_GROUP):
		_on_node_added(node)
	var to_world := _traffic.global_transform.affine_inverse()
	_simulation.obstacles.clear()
	for body in _boxes:
		if body.is_in_group(IGNORED_GROUP):
			_lift(body)
			continue
		var is_asleep := body is RigidBody3D and (body as RigidBody3D).sleeping
		if not _obstacles.has(body):
			_boxes[body] = box_of(body)
			_obstacles[body] = RoadloomObstacle.new(_simulation.roads, to_world * _box_now(body))
		elif not is_asleep or _obstacles[body].velocity:
			_obstacles[body].move_to(to_world * _box_now(body))
		if not is_asleep:
			_simulation.obstacles.append(_obstacles[body])


func _box_now(body: Node3D) -> Transform3D:
	return body.global_transform * Transform3D(Basis.from_scale(_boxes[body].size / 2.0), _boxes[body].get_center())


static func _own_box(node: Node3D) -> AABB:
	var collider := node as CollisionShape3D
	if collider:
		return collider.shape.get_debug_mesh().get_aabb() if collider.shape else AABB()
	return (node as MeshInstance3D).get_aabb()


func _find_all() -> void:
	for node in _traffic.get_tree().root.find_children("*", "PhysicsBody3D", true, false):
		_on_node_added(node)


func _on_node_added(node: Node) -> void:
	var body := node as Node3D
	if not body or _boxes.has(body) or not (node is RigidBody3D or node is CharacterBody3D or node.is_in_group(HEEDED_GROUP)):
		return
	if not body.is_inside_tree() or not _traffic.is_inside_tree() or _traffic.is_ancestor_of(body):
		return
	if body.get_world_3d() == _traffic.get_world_3d():
		_boxes[body] = AABB()


func _on_node_removed(node: Node) -> void:
	var body := node as Node3D
	if body and _boxes.erase(body):
		_lift(body)


func _lift(body: Node3D) -> void:
	if _obstacles.has(body):
		_obstacles[body].lift()
		_simulation.obstacles.erase(_obstacles[body])
		_obstacles.erase(body)
