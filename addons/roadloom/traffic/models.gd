@tool
class_name RoadloomModels
extends Resource
## The built-in cars and people. Each stands on its origin and faces -Z.

@export_storage var vehicles: Array[RoadloomVehicle]
## Colours in linear light.
@export_storage var paints: PackedVector3Array
@export_storage var person: Mesh
@export_storage var walk_cycle_m: float
## A saloon with wheels that are meshes of their own, for a player's car.
@export_storage var bare_saloon: Mesh
@export_storage var left_wheel: Mesh
@export_storage var right_wheel: Mesh
