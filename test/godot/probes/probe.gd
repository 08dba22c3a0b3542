@abstract
extends SceneTree
## A script that a test runs in Godot. It gets its options as JSON after `--`, and prints what it found as JSON.

var options: Dictionary


func _initialize() -> void:
	options = JSON.parse_string(OS.get_cmdline_user_args()[0])
	await process_frame
	@warning_ignore("redundant_await")
	var found: Variant = await _run()
	print("FOUND ", JSON.stringify(found))
	quit()


@abstract func _run() -> Variant


## Loads the world in a folder, and sets properties of its traffic, before it is added to the tree.
func make_world(folder: String, traffic_options: Dictionary = {}) -> RoadloomWorld:
	var scene: PackedScene = load("res://%s/world.tscn" % folder)
	var world: RoadloomWorld = scene.instantiate()
	for key: String in traffic_options:
		traffic_of(world).set(key, traffic_options[key])
	return world


func add_world(folder: String, traffic_options: Dictionary = {}) -> RoadloomWorld:
	var world := make_world(folder, traffic_options)
	root.add_child(world)
	return world


func add_empty_world(folder: String) -> RoadloomWorld:
	return add_world(folder, {"most_cars": 0, "most_people": 0})


func wait_frames(count: int) -> void:
	for i in count:
		await physics_frame


static func traffic_of(world: Node) -> RoadloomTraffic:
	return world.get_node("Traffic")


static func vector_of(numbers: Variant) -> Vector3:
	var values: PackedFloat64Array = numbers
	return Vector3(values[0], values[1], values[2])


static func numbers_of(point: Vector3) -> Array[float]:
	return [point.x, point.y, point.z]


## The lanes or the walks of a build, as its lanes.json has them.
static func listed_in(folder: String, list: String) -> Array:
	var file: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://%s/lanes.json" % folder))
	return file[list]
