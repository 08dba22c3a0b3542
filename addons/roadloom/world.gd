@tool
class_name RoadloomWorld
extends Node3D
## A world that `roadloom build --engine godot` wrote. Its properties stay as you set them when it is built again.

## The physics layers of its bodies. All that stops a car is also on layer 1.
enum Layer { ROAD = 17, CURB, SIDEWALK, GROUND, WATER, STRUCTURE, BUILDING, PROP, TRAFFIC }

## Every world is in this group.
const GROUP := &"roadloom_worlds"
## The nodes that show a world's overrides.
const DRESSED_GROUP := &"roadloom_dressed"
const TILT_DEG := 23.44
const EQUINOX_DAY := 80.0
## Lamps come on while the sun sinks from the first of these heights to the second.
const DUSK_DEG := Vector2(4.0, -5.0)
const MOST_HEADLIGHTS := 12
const HEADLIGHT := Vector3(0.0, 0.75, -2.3)

@export var data: RoadloomWorldData:
	set(value):
		data = value
		_show_weather()
## What tiles stream round and traffic keeps near. By default it is the camera.
@export var target: Node3D
## How far round the target a split build is loaded.
@export_range(200.0, 5000.0, 50.0, "or_greater", "suffix:m") var stream_radius_m := 1500.0

@export_group("Weather")
## The solar time. At dusk, lamps, windows and headlights come on.
@export_range(0.0, 24.0, 0.05) var hour := 15.0:
	set(value):
		hour = value
		_show_weather()
@export_range(-90.0, 90.0) var latitude_deg := 48.0:
	set(value):
		latitude_deg = value
		_show_weather()
@export_range(1, 366) var day_of_year := 125:
	set(value):
		day_of_year = value
		_show_weather()
## From dry and clear to wet roads under rain clouds.
@export_range(0.0, 1.0) var wetness := 0.0:
	set(value):
		wetness = value
		_show_weather()
## How worn the paint and the roads are. Below 0 it is as the world file says.
@export_range(-0.01, 1.0, 0.01) var wear := -0.01:
	set(value):
		wear = value
		_show_weather()

@export_group("Your own looks")
## By the name of a material, such as "asphalt", or of a surface and a material, such as "curb_concrete".
@export var material_overrides: Dictionary[String, Material] = {}:
	set(value):
		material_overrides = value
		_dress()
## By the name of a model, such as "tree" or "lamp". Each scene stands on its origin and faces -Z.
@export var prop_scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		prop_scenes = value
		_dress()

## From 0 by day to 1 at night.
var darkness := 0.0

var _table: Image


## The world that a node is part of, if there is one.
static func above(node: Node) -> RoadloomWorld:
	while node and not node is RoadloomWorld:
		node = node.get_parent()
	return node


func _enter_tree() -> void:
	add_to_group(GROUP)
	set_notify_transform(true)
	_show_weather()
	if Engine.is_editor_hint():
		_enable_dock.call_deferred()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		_show_weather()


## The folder that the world was built into.
func get_folder() -> String:
	return data.resource_path.get_base_dir().get_base_dir()


## The first spawn marker, or else a place on a long street. It faces -Z.
func get_start() -> Transform3D:
	return global_transform * data.start


## The markers of a kind, such as "spawn" or "checkpoint", or all. Their keys in the world file are their metadata.
func get_markers(kind := "") -> Array[Marker3D]:
	var markers: Array[Marker3D] = []
	for marker: Marker3D in $Markers.find_children("*", "Marker3D", false, false):
		if kind.is_empty() or marker.get_meta(&"kind", "") == kind:
			markers.append(marker)
	return markers


func get_doors() -> Array[RoadloomPlace]:
	return _places_of(data.doors)


func get_parking() -> Array[RoadloomPlace]:
	return _places_of(data.parking)


## The place, in the world's own space, round which it is loaded and has traffic.
func get_focus() -> Vector3:
	var viewport := get_viewport()
	if Engine.is_editor_hint():
		viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
	var followed: Node3D = target if is_instance_valid(target) and not Engine.is_editor_hint() else viewport.get_camera_3d()
	return to_local(followed.global_position) if followed and followed.is_inside_tree() else data.start.origin


## The direction of the sun, in the world's own space.
func get_sun_direction() -> Vector3:
	var declination_rad := deg_to_rad(TILT_DEG) * sin(TAU * (day_of_year - EQUINOX_DAY) / 365.0)
	var at_equator := Vector3(0.0, cos(declination_rad), -sin(declination_rad)).rotated(Vector3.BACK, TAU * (hour - 12.0) / 24.0)
	return at_equator.rotated(Vector3.RIGHT, deg_to_rad(latitude_deg))


## Lights the road before those of these cars that are nearest to the target. Each is in global space, and faces -Z.
func show_headlights(cars: Array[Transform3D]) -> void:
	var focus := to_global(get_focus())
	var nearest := PackedVector2Array()
	for i in cars.size():
		nearest.append(Vector2(cars[i].origin.distance_to(focus), i))
	nearest.sort()
	var count := mini(cars.size(), MOST_HEADLIGHTS)
	for i in count:
		var car := cars[int(nearest[i].y)]
		_set_texel(4 + 2 * i, car * HEADLIGHT, 0.0)
		_set_texel(5 + 2 * i, -car.basis.z, 0.0)
	_show_table(count)


func _show_weather() -> void:
	if not data or not is_inside_tree():
		return
	darkness = 1.0 - smoothstep(DUSK_DEG.y, DUSK_DEG.x, rad_to_deg(asin(get_sun_direction().y)))
	if not _table:
		_table = Image.create_empty(data.weather_table.get_width(), 1, false, Image.FORMAT_RGBAF)
	var to_own := global_transform.affine_inverse()
	for row in 3:
		_set_texel(1 + row, to_own.basis.transposed()[row], to_own.origin[row])
	_show_table(0)
	for child in get_children():
		if child is RoadloomDaylight:
			(child as RoadloomDaylight).show_weather()


func _dress() -> void:
	if is_inside_tree():
		get_tree().call_group(DRESSED_GROUP, &"dress_as_world_says")


func _set_texel(i: int, first: Vector3, last: float) -> void:
	_table.set_pixel(i, 0, Color(first.x, first.y, first.z, last))


func _show_table(headlights: int) -> void:
	_set_texel(0, Vector3(darkness, wetness, data.wear if wear < 0.0 else wear), headlights)
	RenderingServer.texture_2d_update(data.weather_table.get_rid(), _table, 0)


func _places_of(entries: Array[Dictionary]) -> Array[RoadloomPlace]:
	var places: Array[RoadloomPlace] = []
	for entry in entries:
		var place := RoadloomPlace.new()
		for key: String in entry:
			place.set(key, entry[key])
		place.transform = global_transform * place.transform
		place.stop = to_global(place.stop)
		places.append(place)
	return places


## The dock is switched on the first time that the editor shows a world. If it is switched off after that, it stays off.
func _enable_dock() -> void:
	var editor := Engine.get_singleton(&"EditorInterface")
	var settings: Object = editor.call(&"get_editor_settings")
	if DisplayServer.get_name() == "headless" or settings.call(&"get_project_metadata", "roadloom", "was_enabled", false):
		return
	if not editor.call(&"is_plugin_enabled", "roadloom"):
		editor.call(&"set_plugin_enabled", "roadloom", true)
		ProjectSettings.save()
	settings.call(&"set_project_metadata", "roadloom", "was_enabled", true)
