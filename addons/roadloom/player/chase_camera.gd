extends Camera3D
## Follows its parent from behind, and comes nearer where a wall or a roof would hide it.

## The car has been put somewhere else if the camera is this many times too far from it.
const JUMPED := 4.0
const CLEAR_M := 0.3

@export var back_m := 6.5
@export var up_m := 1.6
## It looks at a point this high over the car's origin.
@export var aim_m := 1.3

## Where it would be with nothing in the way.
var _free_at := Vector3.INF

@onready var _car: Node3D = get_parent()


func _physics_process(delta: float) -> void:
	var aim := _car.global_position + Vector3.UP * aim_m
	var behind := -_car.global_basis.z
	var way := behind if not _free_at.distance_to(aim) < JUMPED * back_m else (_free_at - aim).normalized().lerp(behind, delta)
	_free_at = aim + Vector3(way.x, 0.0, way.z).normalized() * back_m + Vector3.UP * up_m
	var hiders := 0
	for layer: int in [RoadloomWorld.Layer.GROUND, RoadloomWorld.Layer.STRUCTURE, RoadloomWorld.Layer.BUILDING]:
		hiders |= 1 << (layer - 1)
	var hit := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(aim, _free_at, hiders))
	var at: Vector3 = hit.get("position", _free_at)
	look_at_from_position(at + (aim - _free_at).normalized() * CLEAR_M, aim + (aim - _free_at).normalized())
