class_name RoadloomPerson
extends RefCounted
## Somebody on the walks. A game reads [member id], [member speed_mps] and [member walked_m].
##
## They walk on until they come to a stretch where a car could touch them. There they wait for their signal or for a gap, and
## mark the lanes. Cars that can stop in comfort do so, and the others say that the way is busy. Only when none does may
## the person step out.

const STEP_S := RoadloomRoads.STEP_S
const CROSSING_HASTE := 1.2
## People keep this far to the right of the middle, so that two can pass.
const KEEP_RIGHT_M := 0.22
const SIDESTEP_MPS := 0.6
const DODGE_MPS := 4.0
const TURN_RADPS := 6.0
## There must be this much safe walk after a hazard for somebody to stop there.
const REFUGE_M := 0.7
const LONGEST_CROSSING_M := 45.0
## With no right of way, one looks for a gap this long, and then asks all the same.
const GAP_PATIENCE_S := 15.0
## Asking holds cars up, and they may hold up the one that is in the way. So it is given up for a while now and then.
const ASKS_FOR_S := 12.0
const ASKS_EVERY_S := 18.0
const GIVE_UP_S := 120.0
const ROUNDING_M := 1e-6

var id: int
var speed_mps := 0.0
var walked_m := 0.0
## The leg that they are on, and those that they have chosen after it.
var route: PackedInt32Array
## Where their feet are, in the world's space.
var place: Vector3
## The step that takes them out of the way of an obstacle, if there is one.
var dodge := Vector3.ZERO
## The place on the middle of their walk.
var on_walk: Vector3

var _roads: RoadloomRoads
var _net: RoadloomNetwork
var _signals: RoadloomSignals
var _pace_mps: float
var _at_m: float
## Up to this reading of [member walked_m], their route is known to be safe or is their crossing.
var _looked_m := 0.0
var _crosser: Crosser
var _spans: Array[RoadloomLink.Span] = []
var _is_marking := false
var _aside := Vector3.ZERO
var _yaw_rad := 0.0
var _place_before: Vector3
var _yaw_before_rad := 0.0


## The next stretch of a route on which a car could touch somebody, as far as the first safe place after it.
class Crosser:
	## One who is watching only looks for a gap. One who is asking stops the cars that can stop, and one who is crossing all.
	enum Intent { WATCHING, ASKING, CROSSING }

	## A car stops this far before a crossing, and one that has crept this far past the place still stops.
	const SHORT_M := 0.6
	const CREPT_M := 0.3
	const WILLING_MPS2 := 3.0
	## Somebody who has no right of way wants this much time beyond a car's braking distance.
	const GAP_S := 2.0
	## A car that has stood this long before a crossing goes before any more people do.
	const PATIENCE_S := 14.0
	const GETAWAY_S := 4.0
	const FIRST_IN_LINE_M := 1.5

	var from_m: float
	var to_m: float
	var phases := PackedInt32Array()
	var is_marked := false
	var intent := Intent.WATCHING
	var is_busy := true
	var waited_s := 0.0
	var yields_until_s := 0.0

	## Whether a car that is so far before the crossing stops for it. One that cannot makes it busy.
	func stops(car: RoadloomCar, away_m: float, time_s: float) -> bool:
		var is_first := away_m < FIRST_IN_LINE_M and car.gate_odo_m - car.odo_m > away_m + FIRST_IN_LINE_M
		var has_waited := is_first and car.standing_s > PATIENCE_S
		if has_waited:
			yields_until_s = time_s + GETAWAY_S
		var needs_m := car.speed_mps * (car.speed_mps / (2.0 * WILLING_MPS2) + (GAP_S if intent == Intent.WATCHING else 0.0))
		var is_in_the_way := away_m < -CREPT_M if intent == Intent.CROSSING else away_m < needs_m or has_waited
		is_busy = is_busy or is_in_the_way
		return not is_in_the_way and intent != Intent.WATCHING


func _init(roads: RoadloomRoads, signals: RoadloomSignals, leg: int, at_m: float) -> void:
	_roads = roads
	_net = roads.net
	_signals = signals
	route = [leg]
	_at_m = at_m
	_pace_mps = roads.random.randf_range(1.1, 1.6)
	_take_place(INF)
	_place_before = place
	_yaw_before_rad = _yaw_rad


## Where they were a share of a step ago, in the world's space. They face -Z.
func pose(lag := 0.0) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, lerp_angle(_yaw_rad, _yaw_before_rad, lag)), place.lerp(_place_before, lag))


## Whether they stand where no car comes, and have a way on.
func may_start() -> bool:
	return _plan() and (not _crosser or _crosser.from_m > 0.0)


func is_crossing() -> bool:
	return _crosser and _crosser.intent == Crosser.Intent.CROSSING


## Runs before the cars choose their speeds. False once they have gone indoors.
func step() -> bool:
	var stride_m := _stride_m()
	speed_mps = stride_m / STEP_S
	walked_m += stride_m
	_at_m += stride_m
	while _at_m > _net.walks.length_m(route[0] >> 1):
		if _leads_indoors(route[0]):
			return false
		_at_m -= _net.walks.length_m(route[0] >> 1)
		_choose_leg(1)
		route.remove_at(0)
	_place_before = place
	_yaw_before_rad = _yaw_rad
	_take_place(STEP_S)
	if _crosser and walked_m >= _crosser.from_m - ROUNDING_M:
		_mark()
		# The cars now say anew whether the way is busy.
		_crosser.is_busy = false
	return true


func unmark() -> void:
	for span in _spans:
		_roads.link(span.link).crossings.erase(span)
	_spans.clear()
	_crosser = null
	_is_marking = false


func _mark() -> void:
	if not _is_marking:
		for span in _spans:
			_roads.link(span.link).mark(span)
	_is_marking = true


func _take_place(within_s: float) -> void:
	var walk := route[0] >> 1
	var is_reversed := route[0] % 2 == 1
	var along_m := _net.walks.length_m(walk) - _at_m if is_reversed else _at_m
	var i := _net.walks.segment_at(walk, along_m)
	var forward := (_net.walks.points[i + 1] - _net.walks.points[i]) * (-1.0 if is_reversed else 1.0)
	var wanted := dodge if dodge else forward.cross(Vector3.UP).normalized() * KEEP_RIGHT_M
	_aside = _aside.move_toward(wanted, (DODGE_MPS if dodge else SIDESTEP_MPS) * within_s)
	_yaw_rad = rotate_toward(_yaw_rad, atan2(-forward.x, -forward.z), TURN_RADPS * within_s)
	on_walk = _net.walks.point_at(walk, along_m)
	place = on_walk + _aside


func _stride_m() -> float:
	if (walked_m >= _looked_m - ROUNDING_M and not _plan()) or (_crosser and _crosser.waited_s > GIVE_UP_S and not is_crossing()):
		_turn_round()
		return 0.0
	if not _crosser:
		return _pace_mps * STEP_S
	if _is_marking and not is_crossing():
		_wait()
	if not is_crossing():
		return clampf(_crosser.from_m - walked_m, 0.0, _pace_mps * STEP_S)
	# Their green lasts while they are on the road.
	for phase in _crosser.phases:
		if _signals.aspect_of(phase) == _signals.GREEN:
			_signals.called_s[phase] = _roads.time_s
	return minf(CROSSING_HASTE * _pace_mps * STEP_S, _crosser.to_m - walked_m)


## Decides what somebody who stands before a crossing does next, from what the cars said in the last step.
func _wait() -> void:
	var has_green := false
	for phase in _crosser.phases:
		has_green = has_green or _signals.aspect_of(phase) == _signals.GREEN
	if _crosser.phases and not has_green:
		_signals.called_s[_crosser.phases[0]] = _roads.time_s
	var may_go := (has_green or _crosser.phases.is_empty()) and _roads.time_s >= _crosser.yields_until_s
	var may_ask := has_green or _crosser.is_marked or _crosser.waited_s > GAP_PATIENCE_S
	_crosser.waited_s += STEP_S
	if may_go and not _crosser.is_busy:
		_crosser.intent = Crosser.Intent.CROSSING
	elif may_go and may_ask and fmod(_crosser.waited_s, ASKS_EVERY_S) < ASKS_FOR_S:
		_crosser.intent = Crosser.Intent.ASKING
	else:
		_crosser.intent = Crosser.Intent.WATCHING


func _turn_round() -> void:
	unmark()
	_at_m = _net.walks.length_m(route[0] >> 1) - _at_m
	route = [route[0] ^ 1]
	_looked_m = walked_m


func _leads_indoors(leg: int) -> bool:
	return _net.walk_has_door[leg >> 1] and leg % 2 == 1


## Chooses the leg at a place in the route, unless it is chosen already. At a dead end, people turn round.
func _choose_leg(i: int) -> void:
	if i < route.size():
		return
	var choices := _net.leg_onward[route[-1]]
	var weights := PackedFloat32Array()
	for leg in choices:
		weights.append(_net.walk_gladness[leg >> 1])
	route.append(choices[_roads.random.rand_weighted(weights)] if choices else route[-1] ^ 1)


## Looks along the leg for the next crossing, and chooses as much more route as that takes. False if it would be too long.
func _plan() -> bool:
	unmark()
	var end_m := walked_m - _at_m
	var i := 0
	while true:
		_add_hazards(route[i], end_m)
		end_m += _net.walks.length_m(route[i] >> 1)
		if _crosser and _crosser.to_m - _crosser.from_m > LONGEST_CROSSING_M:
			return false
		# Without a crossing, one must see far enough to stop before the next.
		var is_seen := end_m > (_crosser.to_m if _crosser else walked_m + REFUGE_M) + REFUGE_M
		if is_seen or _leads_indoors(route[i]):
			_looked_m = _crosser.to_m if _crosser else end_m + (-REFUGE_M if is_seen else REFUGE_M)
			break
		i += 1
		_choose_leg(i)
	return true


func _add_hazards(leg: int, start_m: float) -> void:
	var hazards := _net.walk_hazards[leg >> 1]
	var end_m := start_m + _net.walks.length_m(leg >> 1)
	var is_reversed := leg % 2 == 1
	for i in hazards.size():
		var hazard: Array = hazards[-1 - i if is_reversed else i]
		var from_m: float = end_m - hazard[1] if is_reversed else start_m + hazard[0]
		var to_m: float = end_m - hazard[0] if is_reversed else start_m + hazard[1]
		if to_m <= walked_m + 2.0 * ROUNDING_M or (_crosser and from_m > _crosser.to_m + REFUGE_M):
			continue
		if not _crosser:
			_crosser = Crosser.new()
			_crosser.from_m = from_m
		_crosser.to_m = to_m
		_crosser.is_marked = _crosser.is_marked or _net.walk_is_marked[leg >> 1]
		if _crosser.phases.is_empty():
			_crosser.phases = hazard[3]
		var stretches: PackedFloat64Array = hazard[2]
		for at in range(0, stretches.size(), 3):
			_add_span(int(stretches[at]), stretches[at + 1], stretches[at + 2])


## Each link has one span, which grows to hold all that are added.
func _add_span(link: int, from_m: float, to_m: float) -> void:
	for known in _spans:
		if known.link == link:
			known.from_m = minf(known.from_m, from_m)
			known.to_m = maxf(known.to_m, to_m)
			return
	var span := RoadloomLink.Span.new()
	span.link = link
	span.from_m = from_m
	span.to_m = to_m
	span.crosser = _crosser
	_spans.append(span)
