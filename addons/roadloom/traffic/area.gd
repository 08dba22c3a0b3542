class_name RoadloomArea
extends RefCounted
## The circle, in plan, that cars and people are kept to. By default it holds everything.

## Those who are beyond this share of the radius are taken away.
const LEAVING := 1.1

var centre := Vector3.ZERO
var radius_m := INF


## The distance of a place from the centre, as a share of the radius.
func share_at(place: Vector3) -> float:
	return Vector2(place.x - centre.x, place.z - centre.z).length() / radius_m
