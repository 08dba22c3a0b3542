@tool
class_name RoadloomStream
extends Node3D
## The scenery of a split build. It loads the tiles round the world's target on other threads, and frees those left behind.

signal tile_loaded(tile: Node3D)

## A tile that is nearer than this is waited for, so that nothing falls through the ground.
const NEEDED_M := 100.0
## Tiles are freed this much farther off than they are loaded, and are chosen anew after a move of the second distance.
const SLACK_M := 200.0
const MOVED_M := 25.0
const MOST_LOADING := 2

## Each file's path in the build folder, and its box in plan.
@export_storage var files: PackedStringArray
@export_storage var boxes: Array[AABB]

var _world: RoadloomWorld
var _focus := Vector3.INF
var _radius_m := 0.0
var _tiles: Dictionary[int, Node] = {}
var _loading: Array[int] = []
## The tiles that are still to be asked for, each as its distance and its number, farthest first.
var _wanted := PackedVector2Array()


func _ready() -> void:
	_world = RoadloomWorld.above(self)
	# The ground must be there before any body moves.
	process_physics_priority = -1000
	set_physics_process(_world != null)


func _exit_tree() -> void:
	for tile in _loading:
		ResourceLoader.load_threaded_get(_path_of(tile))
	_loading.clear()
	_focus = Vector3.INF


func _physics_process(_delta: float) -> void:
	var focus := _world.get_focus() * Vector3(1.0, 0.0, 1.0)
	if not focus.distance_to(_focus) < MOVED_M or _radius_m != _world.stream_radius_m:
		_focus = focus
		_radius_m = _world.stream_radius_m
		_choose()
	# One tile is added in each frame, so that none of them takes long.
	if _loading and ResourceLoader.load_threaded_get_status(_path_of(_loading[0])) != ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		_add(_loading[0])
	while _wanted and _loading.size() < MOST_LOADING:
		_request(int(_wanted[-1].y))
		_wanted.remove_at(_wanted.size() - 1)


## Whether all tiles round the target are there.
func is_loaded() -> bool:
	return _focus.is_finite() and _wanted.is_empty() and _loading.is_empty()


func _path_of(tile: int) -> String:
	return _world.get_folder().path_join(files[tile])


func _away_m(tile: int) -> float:
	return _focus.distance_to(_focus.clamp(boxes[tile].position, boxes[tile].end))


func _choose() -> void:
	_wanted.clear()
	for tile in files.size():
		var away_m := _away_m(tile)
		if _tiles.has(tile):
			if away_m > _radius_m + SLACK_M:
				_drop(tile)
		elif away_m < NEEDED_M:
			_request(tile)
			_add(tile)
		elif away_m < _radius_m and not _loading.has(tile):
			_wanted.append(Vector2(away_m, tile))
	_wanted.sort()
	_wanted.reverse()


func _request(tile: int) -> void:
	if not _loading.has(tile):
		_loading.append(tile)
		ResourceLoader.load_threaded_request(_path_of(tile))


func _add(tile: int) -> void:
	_loading.erase(tile)
	var scene: PackedScene = ResourceLoader.load_threaded_get(_path_of(tile))
	if scene and _away_m(tile) <= _radius_m + SLACK_M:
		_tiles[tile] = scene.instantiate()
		add_child(_tiles[tile])
		tile_loaded.emit(_tiles[tile])


func _drop(tile: int) -> void:
	remove_child(_tiles[tile])
	_tiles[tile].queue_free()
	_tiles.erase(tile)
