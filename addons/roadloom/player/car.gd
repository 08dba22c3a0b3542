class_name RoadloomPlayerCar
extends VehicleBody3D
## A car to start from. Arrows or WASD drive it, Space is the handbrake, and R puts it back on the road.

## The force of each driven wheel from a stop. It fades to nothing at the top speed.
const ENGINE_N := 3600.0
const TOP_MPS := 50.0
const REVERSE_MPS := 8.0
const BRAKE := 45.0
const ROLLING_BRAKE := 1.5
const MOST_STEER_RAD := 0.65
const STEER_RADPS := 2.5
## At speed, the wheels turn only as far as gives this much sideways acceleration.
const SIDEWAYS_MPS2 := 11.0
const WHEELBASE_M := 2.66
const DRY_GRIP := 2.2
## A car that drops this far below where it last had a wheel on the ground has left the world.
const FALLEN_M := 60.0

## Puts the car at the world's start when the game begins.
@export var starts_at_spawn := true
## Turn this off to set [member throttle] and [member steer] from a script.
@export var reads_keys := true
@export var paint := Color(0.85, 0.65, 0.13)

## From -1 to 1: back and ahead, and right and left.
var throttle := 0.0
var steer := 0.0

var _world: RoadloomWorld
var _traffic: RoadloomTraffic
var _paintwork: ShaderMaterial
var _grounded_at: Vector3

@onready var _headlights: Light3D = $Headlights
@onready var _wheels: Array[VehicleWheel3D] = [$FrontLeft, $FrontRight, $RearLeft, $RearRight]


func _ready() -> void:
	_world = get_tree().get_first_node_in_group(RoadloomWorld.GROUP)
	_traffic = _world.get_node_or_null("Traffic") if _world else null
	if not _traffic:
		push_error("The car needs a world.tscn, with its Traffic, in the same scene.")
		set_physics_process(false)
		return
	_dress(_traffic.models)
	if not _world.target:
		_world.target = self
	if starts_at_spawn:
		place_at(_world.get_start())


func _physics_process(delta: float) -> void:
	if reads_keys:
		throttle = _axis(&"ui_down", KEY_S, &"ui_up", KEY_W)
		steer = _axis(&"ui_right", KEY_D, &"ui_left", KEY_A)
	var speed_mps := get_speed_mps()
	var is_braking := throttle * speed_mps < -0.5 or (reads_keys and Input.is_physical_key_pressed(KEY_SPACE))
	var spare := clampf(1.0 - absf(speed_mps) / (TOP_MPS if throttle > 0.0 else REVERSE_MPS), 0.0, 1.0)
	engine_force = 0.0 if is_braking else ENGINE_N * throttle * spare
	brake = BRAKE if is_braking else 0.0
	if throttle == 0.0 and not is_braking:
		brake = BRAKE if absf(speed_mps) < 0.5 else ROLLING_BRAKE
	steering = move_toward(steering, steer * get_most_steer_rad(), STEER_RADPS * delta)
	_paintwork.set_shader_parameter(&"is_braking", is_braking)
	_headlights.visible = _world.darkness > 0.0
	for wheel in _wheels:
		if wheel.is_in_contact():
			wheel.wheel_friction_slip = DRY_GRIP * wheel.get_contact_body().get_meta(&"grip", 1.0)
			_grounded_at = global_position
	if global_position.y < _grounded_at.y - FALLEN_M:
		recover()


func _unhandled_key_input(event: InputEvent) -> void:
	if reads_keys and event.is_pressed() and not event.is_echo() and (event as InputEventKey).physical_keycode == KEY_R:
		recover()


## It is below zero in reverse.
func get_speed_mps() -> float:
	return linear_velocity.dot(global_basis.z)


## How far the front wheels turn at full lock, at the present speed.
func get_most_steer_rad() -> float:
	return minf(MOST_STEER_RAD, SIDEWAYS_MPS2 * WHEELBASE_M / maxf(1.0, linear_velocity.length_squared()))


## Stands the car at a place that faces -Z, as Roadloom's do. Godot's vehicles drive towards their +Z.
func place_at(place: Transform3D) -> void:
	global_transform = place.rotated_local(Vector3.UP, PI).translated_local(Vector3.UP * 0.1)
	linear_velocity = Vector3.ZERO
	angular_velocity = Vector3.ZERO
	_grounded_at = global_position
	reset_physics_interpolation()


## Puts the car on the nearest lane.
func recover() -> void:
	var nearest := _traffic.get_nearest_lane(_grounded_at)
	place_at(nearest.transform if nearest else _world.get_start())


func _dress(models: RoadloomModels) -> void:
	_paintwork = models.bare_saloon.surface_get_material(0).duplicate()
	_paintwork.set_shader_parameter(&"paint", paint)
	_add_mesh(self, models.bare_saloon).material_override = _paintwork
	for wheel in _wheels:
		# A wheel's mesh has its origin on its outer face.
		var face := _add_mesh(wheel, models.left_wheel if wheel.position.x > 0.0 else models.right_wheel)
		face.position.x = signf(wheel.position.x) * 0.11


static func _add_mesh(parent: Node3D, mesh: Mesh) -> MeshInstance3D:
	var drawn := MeshInstance3D.new()
	drawn.mesh = mesh
	drawn.rotation.y = PI
	drawn.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
	parent.add_child(drawn)
	return drawn


static func _axis(less: StringName, less_key: Key, more: StringName, more_key: Key) -> float:
	var keys := int(Input.is_physical_key_pressed(more_key)) - int(Input.is_physical_key_pressed(less_key))
	return clampf(Input.get_axis(less, more) + keys, -1.0, 1.0)
