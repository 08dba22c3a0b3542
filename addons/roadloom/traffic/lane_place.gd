class_name RoadloomLanePlace
extends RefCounted
## A place on a lane.

## The lane's id, the id of its road, and the name of its street. A lane through a junction has no road.
var lane: String
var road: String
var street: String
## The distance from the lane's start.
var distance_m: float
## On the road, and facing -Z along the lane.
var transform: Transform3D
## How far it is from the point that was asked for.
var apart_m: float
