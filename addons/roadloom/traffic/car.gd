class_name RoadloomCar
extends RefCounted
## One car of the traffic. It follows by the Intelligent Driver Model, with hard limits that keep it from touching anything.
##
## A game reads [member id], [member vehicle], [member speed_mps], [member is_braking] and [method get_indicator].
## Names that end in [code]odo_m[/code] are readings of the car's own odometer, which stay true from link to link.

## Why the first car of a queue has no grant.
enum Held { NOT, BY_SIGNAL, FOR_ROOM, FOR_GAP }

const STEP_S := RoadloomRoads.STEP_S
## The longest time between two of a car's decisions.
const THOUGHT_S := 0.5
const STANDING_MPS := 0.1
const CREEP_MPS := 0.3
## The braking that drivers plan with, that for a bend which they meet too fast, and the hardest but for the hard limits.
const COMFORT_MPS2 := 2.4
const FIRM_MPS2 := 3.5
const EMERGENCY_MPS2 := 8.0
## What one step of comfortable braking takes.
const LOSS_MPS := COMFORT_MPS2 * STEP_S
const BRAKE_LIGHT_MPS2 := 0.7
## The gaps between bumpers: in a queue, below which a car stops creeping, that it closes up to, and the least.
const QUEUE_GAP_M := 2.0
const SETTLED_GAP_M := 1.9
const REST_GAP_M := 1.6
const HARD_GAP_M := 0.9
## The wanted gap grows by this times the car's speed times its closing speed.
const CLOSING_S2_PER_M := 0.22
const AT_GATE_M := 1e-3
const SIGHT_M := 14.0
const SIGHT_S := 2.0
const INDICATE_M := 25.0
## The shortest change of lanes, in car lengths.
const SHORTEST_CHANGE := 3.0
## How many cars it follows beyond the end of its link.
const MOST_SEEN := 2
## The odometer jumps by this when a car goes, which frees every car that waits for it to pass a place.
const GONE_M := 1e5

var id: int
var vehicle: RoadloomVehicle
var speed_mps := 0.0
var is_braking := true

var length_m: float
var queue_length_m: float
## The driver: a factor on the speed, the time gap that they keep, and how long they wait before they push in.
var haste: float
var headway_s: float
var acceleration_mps2: float
var patience_s: float

## It is null once the car has gone.
var link: RoadloomLink
var at_m := 0.0
var odo_m := 0.0
var standing_s := 0.0
var ahead: RoadloomCar
## The links that it has been granted, from the one that it is on.
var path: Array[RoadloomLink] = []
## The bay that it is in or has been granted the way to. It is null on the way out of the world.
var bay: RoadloomLink
var gate_odo_m := INF
var plan: RoadloomPassage
var held := Held.NOT
var held_by: RoadloomCar
var waits: Array[Wait] = []
var next_detour_s := 0.0
## The road that it would like to take at the end of this one.
var wish_road := RoadloomNetwork.NONE
var is_retiring := false
var must_look := true
## False while it knows that no link of its path has an obstacle or a crossing on it.
var may_meet_marks := true

## While it changes lanes, a ghost keeps its place in the lane that it leaves.
var ghost: RoadloomCar
## Metres in the old lane for each in the new.
var ghost_pace := 1.0
## -1 while it changes, or waits to change, to the left, and 1 to the right.
var change_side := 0
var change_from_odo_m := -INF
var change_length_m := 0.0

var _roads: RoadloomRoads
## Copied from its link. The speed is 0 where it varies along that.
var _link_length_m := 0.0
var _steady_mps := 0.0
## The least of the comfortable speeds so far, and of the distances that touch nothing.
var _wanted_mps := 0.0
var _free_m := 0.0
## Beyond its link: the place that needs most braking, and cars whose odometers plus their leads are ours at their bumpers.
var _slow_odo_m := INF
var _slow_mps := INF
var _seen: Array[RoadloomCar] = []
var _seen_lead_m := PackedFloat64Array()
## Its poses after the last two steps for which one was asked.
var _pose: Transform3D
var _pose_before: Transform3D
var _pose_step := -2


## A car with an earlier grant. Ours stays before the wall, or behind that one by the lead, until that one is past.
class Wait:
	var other: RoadloomCar
	var wall_odo_m := INF
	var lead_m := INF
	var past_odo_m := -INF


func _init(roads: RoadloomRoads, its_vehicle: RoadloomVehicle) -> void:
	_roads = roads
	vehicle = its_vehicle
	length_m = maxf(vehicle.length_m, roads.net.shortest_m)
	queue_length_m = length_m + QUEUE_GAP_M
	var boldness := roads.random.randf()
	haste = 0.82 + 0.12 * boldness + 0.1 * roads.random.randf()
	headway_s = 1.6 - 0.6 * boldness
	acceleration_mps2 = vehicle.acceleration_mps2 * (0.85 + 0.3 * boldness)
	patience_s = 35.0 - 15.0 * boldness


## -1 for left, 1 for right, and else 0.
func get_indicator() -> int:
	if change_side != 0:
		return change_side
	var start_m := -at_m
	for i in path.size() + (plan.links.size() if plan else 0):
		var own := path[i] if i < path.size() else plan.links[i - path.size()]
		if own.indicator != 0:
			return own.indicator
		start_m += own.length_m
		if start_m > INDICATE_M + SIGHT_S * speed_mps:
			break
	return 0


func get_lane() -> String:
	return _roads.net.lane_ids[link.lane] if link else ""


## Its middle, on the road and in the world's space, as it was a share of a step ago. It faces -Z.
func pose(lag := 0.0) -> Transform3D:
	if _pose_step != _roads.steps and link:
		var now := _pose_in_lanes()
		_pose_before = _pose if _pose_step == _roads.steps - 1 else now.translated_local(Vector3.BACK * speed_mps * STEP_S)
		_pose = now
		_pose_step = _roads.steps
	return _pose.interpolate_with(_pose_before, lag) if lag > 0.0 else _pose


## Whether it is in its bay with no grant, so that no other car's grant depends on where it goes.
func is_in_bay() -> bool:
	return bay == link and path.size() == 1 and at_m >= link.bay_from_m


## Where it is in its bay's queue, from the start of that link. It is below zero on the way there.
func place_in_queue_m() -> float:
	return bay.bay_to_m - (gate_odo_m - odo_m)


## Puts a car that is on no link into a bay.
func enter_bay(into: RoadloomLink, place_m: float) -> void:
	_enter(into, into.car_ahead_of(place_m))
	into.booked.append(self)
	bay = into
	path = [into]
	at_m = place_m
	gate_odo_m = odo_m + into.bay_to_m - place_m
	may_meet_marks = true
	var place := into.queue.size()
	while place > 0 and into.queue[place - 1].place_in_queue_m() < place_m:
		place -= 1
		into.queue[place].must_look = true
	into.queue.insert(place, self)
	into.load_m += queue_length_m


## Takes it out of its bay's queue, and drops what it meant to do at the gate.
func leave_queue() -> void:
	if bay:
		bay.queue.erase(self)
		bay.load_m -= queue_length_m
	bay = null
	plan = null
	gate_odo_m = INF
	held = Held.NOT
	held_by = null


## Takes it off the road for good.
func leave() -> void:
	if ghost:
		ghost.leave()
		ghost = null
	leave_queue()
	link.remove(self)
	for own in path:
		own.booked.erase(self)
	link = null
	odo_m += GONE_M
	path.clear()
	waits.clear()
	_seen.clear()
	_roads = null


## Chooses a speed that touches nothing where it stands now, and moves at it. False if that took the car out of the world.
## This is most of the cost of traffic, so it reads other objects and calls other functions only where it must.
func drive() -> bool:
	var gate_m := gate_odo_m - odo_m
	var gap_m := ahead.at_m - at_m - (length_m + ahead.length_m) * 0.5 if ahead else INF
	if speed_mps < CREEP_MPS and (gap_m < SETTLED_GAP_M or gate_m < AT_GATE_M):
		if may_meet_marks:
			_heed_marks(SIGHT_M)
		speed_mps = 0.0
		is_braking = true
		standing_s += STEP_S
		if ghost:
			_move_ghost(0.0)
		return true
	var free_mps := _steady_mps if _steady_mps > 0.0 else link.speed_at(at_m) * haste
	var share := speed_mps * speed_mps / (free_mps * free_mps)
	var firm_mps := speed_mps - FIRM_MPS2 * STEP_S
	var sight_m := SIGHT_M + speed_mps * (SIGHT_S + speed_mps * (0.5 / COMFORT_MPS2))
	_free_m = gate_m
	_wanted_mps = maxf(free_mps, firm_mps) if share > 1.0 else speed_mps + acceleration_mps2 * STEP_S * (1.0 - share * share)
	if gap_m < sight_m:
		_follow(gap_m, ahead.speed_mps)
	if waits:
		_give_way()
	if gate_m < sight_m:
		_wanted_mps = minf(_wanted_mps, sqrt(LOSS_MPS * LOSS_MPS + 2.0 * COMFORT_MPS2 * maxf(0.0, gate_m)) - LOSS_MPS)
	if _link_length_m - at_m < sight_m:
		_heed_what_is_beyond(firm_mps)
	if ghost and ghost.ahead:
		_follow(ghost.ahead.at_m - ghost.at_m - (length_m + ghost.ahead.length_m) * 0.5, ghost.ahead.speed_mps)
	if may_meet_marks:
		_heed_marks(sight_m)
	var next_mps := maxf(0.0, minf(maxf(_wanted_mps, speed_mps - EMERGENCY_MPS2 * STEP_S), _free_m / STEP_S))
	is_braking = next_mps < STANDING_MPS or speed_mps - next_mps > BRAKE_LIGHT_MPS2 * STEP_S
	standing_s = standing_s + STEP_S if next_mps < STANDING_MPS else 0.0
	speed_mps = next_mps
	odo_m += next_mps * STEP_S
	at_m += next_mps * STEP_S
	if ghost:
		_move_ghost(next_mps * STEP_S * ghost_pace)
	return at_m < _link_length_m or _pass_link_ends()


func _pass_link_ends() -> bool:
	while at_m >= _link_length_m:
		if path.size() == 1:
			leave()
			return false
		at_m -= _link_length_m
		link.joint.last_through = self
		link.joint.last_through_odo_m = odo_m - at_m
		link.remove(self)
		path.remove_at(0)
		_enter(path[0], path[0].cars[-1] if path[0].cars else null)
	return true


func _enter(into: RoadloomLink, behind: RoadloomCar) -> void:
	link = into
	link.insert_behind(behind, self)
	_link_length_m = link.length_m
	_steady_mps = 0.0 if link.speeds_mps else link.entry_mps * haste
	must_look = true


## The speed from which comfortable braking, after this step, comes down to [param end_mps] in a distance.
func _speed_before(distance_m: float, end_mps: float) -> float:
	return sqrt(LOSS_MPS * LOSS_MPS + end_mps * end_mps + 2.0 * COMFORT_MPS2 * maxf(0.0, distance_m)) - LOSS_MPS


## The comfortable speed behind a bumper.
func _speed_behind(gap_m: float, leader_mps: float) -> float:
	if gap_m < SETTLED_GAP_M and (speed_mps < CREEP_MPS or gap_m <= HARD_GAP_M):
		return 0.0
	var crowding := (REST_GAP_M + speed_mps * maxf(0.0, headway_s + (speed_mps - leader_mps) * CLOSING_S2_PER_M)) / gap_m
	return speed_mps + acceleration_mps2 * STEP_S * (1.0 - crowding * crowding)


func _follow(gap_m: float, leader_mps: float) -> void:
	_wanted_mps = minf(_wanted_mps, _speed_behind(gap_m, leader_mps))
	_free_m = minf(_free_m, gap_m - HARD_GAP_M)


func _give_way() -> void:
	for i in range(waits.size() - 1, -1, -1):
		var wait := waits[i]
		if wait.other.odo_m > wait.past_odo_m:
			waits.remove_at(i)
			# The other may have merged in ahead.
			must_look = true
			continue
		var wall_m := wait.wall_odo_m - odo_m
		var behind_m := wait.other.odo_m + wait.lead_m - odo_m
		var safe_mps := maxf(_speed_before(wall_m, 0.0), _speed_behind(behind_m + HARD_GAP_M, wait.other.speed_mps))
		_wanted_mps = minf(_wanted_mps, safe_mps)
		_free_m = minf(_free_m, maxf(wall_m, behind_m))


func _heed_what_is_beyond(firm_mps: float) -> void:
	if must_look:
		_look_ahead()
	if _slow_mps < _wanted_mps:
		_wanted_mps = minf(_wanted_mps, maxf(_speed_before(_slow_odo_m - odo_m, _slow_mps), maxf(_slow_mps, firm_mps)))
	var i := 0
	for other in _seen:
		_follow(other.odo_m + _seen_lead_m[i] - odo_m, other.speed_mps)
		i += 1


## Looks along the granted path for slower links, for their last cars, and for tails that stick out of other branches.
func _look_ahead() -> void:
	must_look = false
	_seen.clear()
	_seen_lead_m.clear()
	_slow_mps = INF
	var until_m := SIGHT_M + speed_mps * (SIGHT_S + THOUGHT_S + speed_mps * (0.5 / COMFORT_MPS2))
	var least_energy := INF
	var is_first := ahead == null
	var start_m := -at_m
	for own in path:
		if start_m > 0.0:
			var own_mps := own.entry_mps * haste
			if own_mps * own_mps + 2.0 * COMFORT_MPS2 * start_m < least_energy:
				least_energy = own_mps * own_mps + 2.0 * COMFORT_MPS2 * start_m
				_slow_odo_m = odo_m + start_m
				_slow_mps = own_mps
			if own.cars:
				is_first = false
				_remember(own.cars[-1], start_m + own.cars[-1].at_m)
		start_m += own.length_m
		if start_m >= until_m:
			return
		var through := own.joint.last_through
		if is_first and through and through.odo_m - own.joint.last_through_odo_m < _roads.net.following_reach_m:
			_remember(through, start_m + through.odo_m - own.joint.last_through_odo_m)


func _remember(other: RoadloomCar, ahead_m: float) -> void:
	if other != self and _seen.size() < MOST_SEEN and not _seen.has(other):
		_seen.append(other)
		_seen_lead_m.append(odo_m + ahead_m - other.odo_m - (length_m + other.length_m) * 0.5)


## Brakes for the obstacles and the people on its way.
func _heed_marks(sight_m: float) -> void:
	may_meet_marks = ghost != null
	var start_m := -at_m
	for own in path:
		if own.blocks or own.crossings:
			may_meet_marks = true
			if start_m < sight_m:
				_heed_marks_on(own, start_m)
		start_m += own.length_m
	if ghost:
		_heed_marks_on(ghost.link, -ghost.at_m)


func _heed_marks_on(own: RoadloomLink, start_m: float) -> void:
	for block in own.blocks:
		if start_m + (block.from_m + block.to_m) * 0.5 >= 0.0:
			var gap_m := start_m + block.from_m - length_m * 0.5
			var stand_off_m := 0.0 if ghost else own.stand_off_m
			_wanted_mps = minf(_wanted_mps, _speed_behind(gap_m - stand_off_m, block.speed_mps))
			_free_m = minf(_free_m, gap_m - HARD_GAP_M)
	for crossing in own.crossings:
		var away_m := start_m + crossing.from_m
		if start_m + crossing.to_m >= 0.0 and crossing.crosser.stops(self, away_m, _roads.time_s):
			_wanted_mps = minf(_wanted_mps, _speed_before(away_m - crossing.crosser.SHORT_M, 0.0))
			_free_m = minf(_free_m, maxf(0.0, away_m))


func _move_ghost(moved_m: float) -> void:
	if odo_m >= change_from_odo_m + change_length_m:
		ghost.leave()
		ghost = null
		change_side = 0
		return
	ghost.at_m += moved_m
	ghost.odo_m += moved_m
	ghost.speed_mps = speed_mps
	ghost.standing_s = standing_s


func _pose_in_lanes() -> Transform3D:
	var lanes := _roads.net.lanes
	var own := lanes.pose_at(link.lane, link.offset_m + at_m)
	if not ghost:
		return own
	var old := lanes.pose_at(ghost.link.lane, ghost.link.offset_m + ghost.at_m)
	var progress := (odo_m - change_from_odo_m) / change_length_m
	var sideways := 6.0 * progress * (1.0 - progress) * own.origin.distance_to(old.origin) / change_length_m
	return old.interpolate_with(own, smoothstep(0.0, 1.0, progress)).rotated_local(Vector3.UP, -change_side * atan(sideways))
