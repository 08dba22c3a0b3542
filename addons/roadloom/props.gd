@tool
extends Node3D
## The copies of one model in one tile. Where the world has a scene for the model, that scene stands in their place.

const ROW := 4
const PLACING := 3 * ROW

@export var model: String
## For each cluster of copies, their transforms as a [MultiMesh] stores them.
@export_storage var placings: Array[PackedFloat32Array]
## Only for a model that the world file brings: its scene, and how far off each cluster is drawn.
@export_storage var model_scene: PackedScene
@export_storage var ranges_m: PackedFloat32Array

var _made: Array[Node] = []


func _ready() -> void:
	add_to_group(RoadloomWorld.DRESSED_GROUP)
	dress_as_world_says()


func dress_as_world_says() -> void:
	var world := RoadloomWorld.above(self)
	for node in _made:
		remove_child(node)
		node.queue_free()
	_made.clear()
	var scene: PackedScene = world.prop_scenes.get(model) if world else null
	for copies: MultiMeshInstance3D in find_children("copies_*", "MultiMeshInstance3D", false, false):
		copies.multimesh.visible_instance_count = 0 if scene else -1
	var bodies := find_children("*collider", "StaticBody3D", false, false)
	if scene:
		_add_scenes(scene)
	elif model_scene:
		_add_copies()
	if not Engine.is_editor_hint():
		# A scene with a body of its own takes the place of the built-in collider too.
		var is_solid: bool = _made and (_made[0] is PhysicsBody3D or _made[0].find_children("*", "PhysicsBody3D", true, false))
		for body in bodies:
			body.process_mode = Node.PROCESS_MODE_DISABLED if is_solid else Node.PROCESS_MODE_INHERIT
	for node in _made:
		add_child(node)


static func _transforms_in(buffer: PackedFloat32Array) -> Array[Transform3D]:
	var transforms: Array[Transform3D] = []
	for first in range(0, buffer.size(), PLACING):
		var columns := PackedVector3Array()
		for at in range(first, first + ROW):
			columns.append(Vector3(buffer[at], buffer[at + ROW], buffer[at + 2 * ROW]))
		transforms.append(Transform3D(columns[0], columns[1], columns[2], columns[3]))
	return transforms


func _add_scenes(scene: PackedScene) -> void:
	for buffer in placings:
		for placing in _transforms_in(buffer):
			var node: Node3D = scene.instantiate()
			node.transform = placing * node.transform
			_made.append(node)


## Makes a [MultiMesh] of each mesh of the model, for each cluster.
func _add_copies() -> void:
	var root := model_scene.instantiate()
	for part: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		var in_model := RoadloomBodies.placing_in(root, part)
		for cluster in placings.size():
			var transforms := _transforms_in(placings[cluster])
			var copies := MultiMeshInstance3D.new()
			copies.multimesh = MultiMesh.new()
			copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
			copies.multimesh.mesh = part.mesh
			copies.multimesh.instance_count = transforms.size()
			for i in transforms.size():
				copies.multimesh.set_instance_transform(i, transforms[i] * in_model)
			copies.visibility_range_end = ranges_m[cluster]
			copies.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
			_made.append(copies)
	root.free()
