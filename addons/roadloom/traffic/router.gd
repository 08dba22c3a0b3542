class_name RoadloomRouter
extends AStar3D
## Finds routes. Its points are the starts of links, and its costs are seconds.

const CHANGE_S := 4.0
## A route takes a lane that is not for general traffic only where there is no other way.
const RESERVED_S := 3600.0
const POINT_EVERY_M := 2.0
## A route moves over to the next lane within this distance.
const CHANGE_M := 30.0

var _net: RoadloomNetwork
var _fastest_mps := 1.0


func _init(net: RoadloomNetwork) -> void:
	_net = net
	for link in net.lane.size():
		add_point(link, net.lanes.point_at(net.lane[link], net.offset_m[link]))
		_fastest_mps = maxf(_fastest_mps, net.mean_mps[link])
	for link in net.lane.size():
		for to in net.next[link] + PackedInt32Array([net.left[link], net.right[link]]):
			if to != net.NONE and to != link:
				connect_points(link, to, false)


## The route between two places, each a lane and a distance along it. It keeps off the links that are [param closed].
func route(from: Vector2, to: Vector2, closed: Array[int]) -> RoadloomRoute:
	var start := _net.link_at(int(from.x), from.y)
	var end := _net.link_at(int(to.x), to.y)
	for link in closed:
		set_point_disabled(link, link != start)
	var links := PackedInt64Array() if is_point_disabled(end) else get_id_path(start, end)
	if links and links.size() <= _changes_at_start(links) + 1 and to.y < from.y:
		links = _way_round(start, end)
	for link in closed:
		set_point_disabled(link, false)
	return _route_along(links, from.y - _net.offset_m[start], to.y - _net.offset_m[end]) if links else null


func _compute_cost(from: int, to: int) -> float:
	if _is_beside(from, to):
		return CHANGE_S
	return _net.length_m[from] / _net.mean_mps[from] + RESERVED_S * _net.reserved[from]


func _estimate_cost(from: int, end: int) -> float:
	return get_point_position(from).distance_to(get_point_position(end)) / _fastest_mps


func _is_beside(link: int, other: int) -> bool:
	return other == _net.left[link] or other == _net.right[link]


func _changes_at_start(links: PackedInt64Array) -> int:
	var changes := 0
	while changes + 1 < links.size() and _is_beside(links[changes], links[changes + 1]):
		changes += 1
	return changes


## The way to a place that lies behind on the same road.
func _way_round(start: int, end: int) -> PackedInt64Array:
	var best := PackedInt64Array()
	var best_s := INF
	for last in PackedInt32Array([start, _net.left[start], _net.right[start]]):
		var lead := PackedInt64Array([start] if last == start else [start, last])
		for first in _net.next[last] if last != _net.NONE else PackedInt32Array():
			var rest := PackedInt64Array() if is_point_disabled(first) else get_id_path(first, end)
			if rest and _cost_of(lead + rest) < best_s:
				best = lead + rest
				best_s = _cost_of(best)
	return best


func _cost_of(links: PackedInt64Array) -> float:
	var cost_s := 0.0
	for i in range(1, links.size()):
		cost_s += _compute_cost(links[i - 1], links[i])
	return cost_s


func _route_along(links: PackedInt64Array, from_m: float, to_m: float) -> RoadloomRoute:
	var found := RoadloomRoute.new()
	var first := 0
	while first < links.size():
		var last := first + _changes_at_start(links.slice(first))
		var start_m := from_m if first == 0 else 0.0
		var end_m := to_m if last == links.size() - 1 else _net.length_m[links[last]]
		_add_stretch(found, links[first], links[last], start_m, maxf(start_m, end_m))
		for link in links.slice(first, last + 1):
			if found.lanes.is_empty() or found.lanes[-1] != _net.lane_ids[_net.lane[link]]:
				found.lanes.append(_net.lane_ids[_net.lane[link]])
		first = last + 1
	found.points.append(_point_on(links[-1], to_m))
	return found


## Adds a stretch of a link, on which the line first moves over from the link beside it that the route came in by.
func _add_stretch(found: RoadloomRoute, came_by: int, link: int, start_m: float, end_m: float) -> void:
	var count := ceili((end_m - start_m) / POINT_EVERY_M)
	for i in count:
		var at_m := lerpf(start_m, end_m, float(i) / count)
		var moved := smoothstep(start_m, minf(end_m, start_m + CHANGE_M), at_m)
		found.points.append(_point_on(came_by, at_m).lerp(_point_on(link, at_m), moved))
	found.length_m += end_m - start_m
	found.time_s += (end_m - start_m) / _net.mean_mps[link]


func _point_on(link: int, at_m: float) -> Vector3:
	return _net.lanes.point_at(_net.lane[link], _net.offset_m[link] + at_m)
