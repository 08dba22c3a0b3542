@tool
class_name RoadloomLines
extends Resource
## The middle lines of all lanes, or of all walks.

## A heading turns over this distance on each side of a corner, at most.
const BLEND_M := 2.0

## The points of line [code]i[/code] are [code]first[i][/code] up to [code]first[i + 1][/code].
@export_storage var first: PackedInt32Array
@export_storage var points: PackedVector3Array
## The distance to each point, on one scale that runs through all lines.
@export_storage var scale_m: PackedFloat64Array
## Only lanes have these. A slant is a bearing, a grade and a slope to the right.
@export_storage var segment_slants: PackedVector3Array
@export_storage var corner_slants: PackedVector3Array
@export_storage var segments: RoadloomGrid


func length_m(line: int) -> float:
	return scale_m[first[line + 1] - 1] - scale_m[first[line]]


## The number of the point that starts the segment which holds a place.
func segment_at(line: int, at_m: float) -> int:
	return clampi(scale_m.bsearch(scale_m[first[line]] + at_m, false) - 1, first[line], first[line + 1] - 2)


func point_at(line: int, at_m: float) -> Vector3:
	var i := segment_at(line, at_m)
	var into_m := scale_m[first[line]] + at_m - scale_m[i]
	return points[i].lerp(points[i + 1], clampf(into_m / maxf(scale_m[i + 1] - scale_m[i], 1e-9), 0.0, 1.0))


## Where a car stands when its middle is at a place on a lane. It faces -Z.
func pose_at(line: int, at_m: float) -> Transform3D:
	var i := segment_at(line, at_m)
	var span_m := maxf(scale_m[i + 1] - scale_m[i], 1e-9)
	var into_m := clampf(scale_m[first[line]] + at_m - scale_m[i], 0.0, span_m)
	var share := into_m / span_m
	var nearness := maxf(0.0, 1.0 - minf(into_m, span_m - into_m) / minf(BLEND_M, span_m / 2.0))
	var own := segment_slants[i]
	var corner := corner_slants[i if share < 0.5 else i + 1]
	var turn := Vector3(
		atan(lerpf(own.y, corner.y, nearness)),
		-lerp_angle(own.x, corner.x, nearness),
		atan(lerpf(own.z, corner_slants[i + 1].z, share))
	)
	return Transform3D(Basis.from_euler(turn), points[i].lerp(points[i + 1], share))


## For each lane that comes within a distance of a point: how far along it the nearest place is, and how far apart.
func within(point: Vector3, radius_m: float) -> Dictionary[int, Vector2]:
	var found: Dictionary[int, Vector2] = {}
	for i in segments.near(point, radius_m):
		var nearest := Geometry3D.get_closest_point_to_segment(point, points[i], points[i + 1])
		var apart_m := nearest.distance_to(point)
		if apart_m > radius_m:
			continue
		var line := first.bsearch(i, false) - 1
		if not found.has(line) or apart_m < found[line].y:
			found[line] = Vector2(scale_m[i] - scale_m[first[line]] + nearest.distance_to(points[i]), apart_m)
	return found
