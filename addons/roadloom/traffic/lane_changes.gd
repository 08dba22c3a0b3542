class_name RoadloomLaneChanges
extends RefCounted
## Changes of lanes: to pass, to get round an obstacle, to keep to the outer lane, and to be in lane for a turn.

const CHANGE_S := 3.0
const HURRIED_CHANGE_S := 2.0
const REST_AFTER_CHANGE_S := 4.0
## The hardest braking that is expected of a leader, in working out how far it will still go.
const LEADER_BRAKING_MPS2 := 4.0
## Lanes whose lengths differ by more than this share are in a bend too tight to change in.
const MOST_PACE_DIFFERENCE := 0.12
const FARTHEST_LANE_M := 12.0
## Nearer than this to the end of its road, a car keeps to the lanes that serve its turn.
const GET_IN_LANE_M := 60.0
const GET_IN_LANE_S := 12.0
## A car that is nearer ahead than this sets a lane's pace.
const PACE_M := 20.0
const PACE_S := 3.5
## What another lane must promise, as a part of the driver's own speed, to be worth a change.
const PASSING_GAIN := 0.1
## No road has more lanes. It stops a walk across neighbours that name each other in a ring.
const MOST_LANES := 16
const NONE := RoadloomNetwork.NONE

var count := 0

var _roads: RoadloomRoads
var _net: RoadloomNetwork


func _init(roads: RoadloomRoads) -> void:
	_roads = roads
	_net = roads.net


## Starts a change if the car wants one and there is room. Until it ends, the car takes up both lanes.
func consider(car: RoadloomCar) -> void:
	if car.ghost:
		return
	car.change_side = 0
	if not car.link.has_neighbour or not car.is_in_bay():
		return
	if car.wish_road == NONE:
		car.wish_road = _pick_road(car.link.index)
	var own_pace := _pace_of(car, car.link)
	var is_blocked := own_pace < 0.0
	var must_serve := not is_blocked and car.gate_odo_m - car.odo_m < GET_IN_LANE_M + GET_IN_LANE_S * car.speed_mps
	var is_in_wrong_lane := must_serve and not _serves(car, car.link.index)
	var side := _side_that_serves(car) if is_in_wrong_lane else 0
	if side == 0:
		side = _better_side(car, own_pace, must_serve)
	if side != 0:
		_begin(car, side, is_blocked or is_in_wrong_lane)


func _beside(link: int, side: int) -> int:
	return _net.left[link] if side < 0 else _net.right[link]


## The links on one side of a link, nearest first.
func _all_beside(link: int, side: int) -> PackedInt32Array:
	var links := PackedInt32Array()
	var other := _beside(link, side)
	while other != NONE and links.size() < MOST_LANES:
		links.append(other)
		other = _beside(other, side)
	return links


## One of the roads that any lane of this carriageway leads to.
func _pick_road(link: int) -> int:
	var best_s := _roads.best_outlook_after(link)
	var road := NONE
	var total := 0.0
	for own in _all_beside(link, -1) + PackedInt32Array([link]) + _all_beside(link, 1):
		for to in _net.next[own]:
			if _roads.prospect[to] >= _roads.prospect[link]:
				var weight := _net.appeal[to] * RoadloomRoads.willingness(maxf(0.0, _roads.outlook_s[to] - best_s))
				total += weight
				if _roads.random.randf() * total < weight:
					road = _net.road[to]
	return road


func _serves(car: RoadloomCar, link: int) -> bool:
	for to in _net.next[link]:
		if _net.road[to] == car.wish_road and not _net.merges[to] and _roads.prospect[to] >= _roads.prospect[link]:
			return true
	return car.wish_road == NONE


func _side_that_serves(car: RoadloomCar) -> int:
	var best := 0
	var fewest := MOST_LANES
	for side: int in [-1, 1]:
		var links := _all_beside(car.link.index, side)
		for i in mini(links.size(), fewest):
			if _serves(car, links[i]):
				best = side
				fewest = i
				break
	return best


func _better_side(car: RoadloomCar, own_pace: float, must_serve: bool) -> int:
	var outer := 1 if _net.drives_on_right else -1
	for side: int in [-outer, outer]:
		var other := _beside(car.link.index, side)
		if other == NONE or _roads.prospect[other] < _roads.prospect[car.link.index]:
			continue
		if must_serve and not _serves(car, other):
			continue
		var pace := _pace_of(car, _roads.link(other))
		if pace > own_pace + (2.0 if side == outer else 1.0) * PASSING_GAIN or (side == outer and pace >= 1.0 and not must_serve):
			return side
	return 0


## How fast a lane runs ahead of a car, as a part of the speed it would like. It is below 0 where it is blocked.
func _pace_of(car: RoadloomCar, link: RoadloomLink) -> float:
	var free_mps := car.link.speed_at(car.at_m) * car.haste
	var sight_m := PACE_M + PACE_S * free_mps
	var pace := -1.0 if _roads.prospect[link.index] <= RoadloomNetwork.Prospect.DOOMED else 1.0
	for block in link.blocks:
		if block.to_m > car.at_m and block.from_m < car.at_m + 2.0 * sight_m:
			pace = minf(pace, -1.0 if block.is_standing else block.speed_mps / free_mps)
	var ahead := car.ahead if link == car.link else link.car_ahead_of(car.at_m)
	return minf(pace, ahead.speed_mps / free_mps) if ahead and ahead.at_m <= car.at_m + sight_m else pace


func _begin(car: RoadloomCar, side: int, is_needed: bool) -> void:
	var speed_mps := car.speed_mps
	var length_m := maxf(car.SHORTEST_CHANGE * car.length_m, speed_mps * (HURRIED_CHANGE_S if is_needed else CHANGE_S))
	# A car cannot ask for its passage while it changes lanes, so it makes a change that it need not only well before the gate.
	var spare_m := speed_mps if is_needed else speed_mps * speed_mps / (2.0 * car.COMFORT_MPS2)
	var is_resting := car.odo_m < car.change_from_odo_m + car.change_length_m + REST_AFTER_CHANGE_S * speed_mps
	if car.odo_m + length_m + spare_m > car.gate_odo_m or (is_resting and not is_needed):
		return
	if _try(car, _roads.link(_beside(car.link.index, side)), length_m) or is_needed:
		car.change_side = side


func _try(car: RoadloomCar, target: RoadloomLink, length_m: float) -> bool:
	var link := car.link
	if _free_ahead_m(car, link, car.ahead, car.at_m) < length_m:
		return false
	var at_m := _abreast_m(link, car.at_m, target)
	if not RoadloomPlacing.fits(_roads, car, target, at_m):
		return false
	var new_length_m := _abreast_m(link, car.at_m + length_m, target) - at_m
	if absf(new_length_m / length_m - 1.0) > MOST_PACE_DIFFERENCE:
		return false
	if _free_ahead_m(car, target, target.car_ahead_of(at_m), at_m) < new_length_m:
		return false
	car.leave_queue()
	link.remove(car)
	car.ghost = RoadloomCar.new(_roads, car.vehicle)
	car.ghost.speed_mps = car.speed_mps
	car.ghost.enter_bay(link, car.at_m)
	car.enter_bay(target, at_m)
	car.change_from_odo_m = car.odo_m
	car.change_length_m = new_length_m
	car.ghost_pace = length_m / new_length_m
	count += 1
	return true


## How far a car can count on going in a lane, so that it never comes to rest across two.
func _free_ahead_m(car: RoadloomCar, link: RoadloomLink, ahead: RoadloomCar, at_m: float) -> float:
	var free_m := link.bay_to_m - at_m - car.QUEUE_GAP_M
	for block in link.blocks:
		if block.to_m > at_m:
			var stops_m := block.from_m + block.speed_mps * block.speed_mps / (2.0 * LEADER_BRAKING_MPS2)
			free_m = minf(free_m, stops_m - at_m - car.length_m / 2.0 - car.QUEUE_GAP_M)
	if not ahead:
		return free_m
	var stops_at_m := ahead.at_m + ahead.speed_mps * ahead.speed_mps / (2.0 * LEADER_BRAKING_MPS2)
	return minf(free_m, stops_at_m - at_m - (ahead.length_m + car.length_m) / 2.0 - car.QUEUE_GAP_M)


func _abreast_m(link: RoadloomLink, at_m: float, other: RoadloomLink) -> float:
	var near := _net.lanes.within(_net.lanes.point_at(link.lane, link.offset_m + at_m), FARTHEST_LANE_M)
	return near[other.lane].x - other.offset_m if near.has(other.lane) else -INF
