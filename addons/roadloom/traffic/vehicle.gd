@tool
class_name RoadloomVehicle
extends Resource
## One kind of vehicle in the traffic.

@export var length_m: float
@export var width_m: float
@export var height_m: float
@export var acceleration_mps2: float
## Its part of the traffic, beside the shares of the others.
@export var share: float
## It is drawn as the one or the other.
@export var mesh: Mesh
@export var scene: PackedScene
