class_name RoadloomObstacle
extends RefCounted
## A box that traffic must not hit, laid onto the links that it is in the way of. All of it is in the world's space.

const SAME_LEVEL_M := 3.0
const SIDE_CLEARANCE_M := 0.25
const MOVING_MPS := 0.5
## Anything faster has been put somewhere else, and has not driven there.
const FASTEST_MPS := 120.0
## Cars at a junction look out for an obstacle that will be there within this time.
const NOTICED_WITHIN_S := 9.0

## The middle of the box, with its three half sides as the basis.
var box: Transform3D
var velocity := Vector3.ZERO

var _roads: RoadloomRoads
var _spans: Array[RoadloomLink.Span] = []


func _init(roads: RoadloomRoads, first_box: Transform3D) -> void:
	_roads = roads
	box = first_box
	_lay()


## Call it once for each step.
func move_to(next_box: Transform3D) -> void:
	if velocity.is_zero_approx() and next_box.is_equal_approx(box):
		return
	velocity = (next_box.origin - box.origin) / RoadloomRoads.STEP_S
	if velocity.length() > FASTEST_MPS:
		velocity = Vector3.ZERO
	box = next_box
	lift()
	_lay()


func lift() -> void:
	for span in _spans:
		_roads.link(span.link).blocks.erase(span)
	_spans.clear()


## How far the box reaches from its middle along a direction.
func reach_m(direction: Vector3) -> float:
	return (direction * box.basis).abs().dot(Vector3.ONE)


func _lay() -> void:
	var net := _roads.net
	var side_m := net.widest_m / 2.0 + SIDE_CLEARANCE_M
	var foot := box.origin + Vector3.DOWN * reach_m(Vector3.UP)
	var radius_m := box.basis.get_scale().length() + Vector2(side_m, net.longest_m / 2.0).length()
	var near := net.lanes.within(foot, radius_m)
	for lane in near:
		var pose := net.lanes.pose_at(lane, near[lane].x)
		var seen := foot * pose
		if absf(seen.y) > SAME_LEVEL_M or absf(seen.x) > reach_m(pose.basis.x) + side_m:
			continue
		var middle_m := near[lane].x - seen.z
		for link in range(net.link_at(lane, middle_m - radius_m), net.link_at(lane, middle_m + radius_m) + 1):
			var span := RoadloomLink.Span.new()
			span.link = link
			span.from_m = middle_m - net.offset_m[link] - reach_m(pose.basis.z)
			span.to_m = middle_m - net.offset_m[link] + reach_m(pose.basis.z)
			span.speed_mps = maxf(0.0, -velocity.dot(pose.basis.z))
			span.is_standing = span.speed_mps < MOVING_MPS
			_spans.append(span)
			_roads.link(link).mark(span)
			if not span.is_standing:
				_give_notice(span)


## Nobody knows which way the player will turn, so cars that must yield expect it on every path.
func _give_notice(span: RoadloomLink.Span) -> void:
	var in_s := (_roads.net.length_m[span.link] - span.to_m) / span.speed_mps
	if in_s > NOTICED_WITHIN_S:
		return
	for to in _roads.net.next[span.link]:
		var part := _roads.part(2 * to)
		part.comer = null
		part.comer_at_s = _roads.time_s + in_s
		part.comer_mps = span.speed_mps
		part.comer_until_s = _roads.time_s + RoadloomPassage.NOTICE_S
