@tool
class_name RoadloomPlace
extends Resource
## The front door of a building, or a parking place.

@export var id: String
## The kind of building, or "parking".
@export var kind: String
@export var title: String
@export var address: String
## On the ground. Its -Z points out of a door, or the way that a parked car faces.
@export var transform: Transform3D
## Where a car stops for a building: a lane, a distance along it, and that point. The lane is empty where none is near.
@export var lane: String
@export var distance_m: float
@export var stop: Vector3
## Set where a parked car stands in the place.
@export var is_taken: bool
