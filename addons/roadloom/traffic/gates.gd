class_name RoadloomGates
extends RefCounted
## Decides when the first car of a queue gets its passage: by signals, signs, room and priority.

## A car plans its passage, and gives notice of it, from this far before the gate.
const PLAN_M := 15.0
const PLAN_S := 9.0
## It asks for its grant this far, and this long, before it would have to brake for the gate.
const ASK_EARLY_M := 4.0
const ASK_EARLY_S := 1.0
## It calls for green, or keeps it, from this far away.
const CALL_M := 15.0
const CALL_S := 5.0
const AT_LINE_M := 1.0
const FULL_STOP_S := 0.7
## How long a car stands before it tries another way: for want of room, and before a shut path.
const DETOUR_S := 3.0
const SHUT_DETOUR_S := 90.0
const DETOUR_EVERY_S := 2.0
const DETOUR_TRIES := 4
## How long a car stands before the next room in its exit is kept for it: on green, and even on red.
const PROMISE_AFTER_S := 15.0
const PROMISE_ON_RED_AFTER_S := 50.0
const PROMISE_S := 2.0
## The search for a deadlock follows at most this many cars. A longer ring ends when a driver tries another way.
const LONGEST_CYCLE := 64
## A fast car may hold several short passages, up to this many links.
const LONGEST_PATH := 16

var _roads: RoadloomRoads
var _signals: RoadloomSignals


func _init(roads: RoadloomRoads, signals: RoadloomSignals) -> void:
	_roads = roads
	_signals = signals


func consider(car: RoadloomCar) -> void:
	var gate_m := car.gate_odo_m - car.odo_m
	var bay := car.bay
	if bay and bay.queue[0] == car and (gate_m < PLAN_M + PLAN_S * car.speed_mps or (bay != car.link and _fills_its_bay(car))):
		_approach(car, gate_m)
	# A signal must not turn red before a car that it has let through is over the line.
	for i in range(1, car.path.size()):
		var link := car.path[i]
		if link.phases:
			_signals.passed_s[_signals.phase_of(link.phases)] = _roads.time_s + 2.0 * RoadloomCar.THOUGHT_S
		if link.phases or link.has_bay:
			return


func _approach(car: RoadloomCar, gate_m: float) -> void:
	var was_held := car.held
	car.held = RoadloomCar.Held.NOT
	if car.is_retiring or car.ghost or car.path.size() > LONGEST_PATH:
		return
	if not car.plan:
		car.plan = RoadloomPassage.choose(_roads, car, car.wish_road)
	var plan := car.plan
	if not plan:
		return
	# Only the first signal counts, since past that there is nowhere to wait.
	var phase := RoadloomNetwork.NONE
	var stop: int = RoadloomNetwork.Stop.NONE
	for link in plan.links:
		if phase == RoadloomNetwork.NONE and not _roads.forced.has(link.index):
			phase = _signals.phase_of(link.phases)
			stop = stop if stop else _roads.net.stop[link.index]
	var aspect := _signals.aspect_of(phase)
	var is_shut := not _roads.forced.is_empty() and plan.is_shut()
	# A car that spent the green waiting for a gap turns as the oncoming traffic stops.
	var is_last_chance := aspect == _signals.AMBER and was_held == RoadloomCar.Held.FOR_GAP and gate_m < AT_LINE_M
	var is_red := is_shut or (aspect != _signals.GREEN and not is_last_chance)
	var urgency_s := _urgency_s(car)
	if plan.bay and not is_shut and urgency_s > (PROMISE_ON_RED_AFTER_S if is_red else PROMISE_AFTER_S):
		_ask_for_promise(car, plan.bay, urgency_s)
	var has_room := plan.has_room(car)
	if phase != RoadloomNetwork.NONE and gate_m < CALL_M + CALL_S * car.speed_mps and (has_room or aspect != _signals.GREEN):
		_signals.called_s[phase] = _roads.time_s
	if is_red:
		car.held = RoadloomCar.Held.BY_SIGNAL
		if is_shut and car.standing_s > SHUT_DETOUR_S:
			_try_detour(car)
	elif not has_room:
		_wait_for_room(car, plan.bay)
	elif not stop or (gate_m <= AT_LINE_M and car.standing_s >= FULL_STOP_S):
		var ask_m := ASK_EARLY_M + car.speed_mps * (ASK_EARLY_S + car.speed_mps / (2.0 * RoadloomCar.COMFORT_MPS2))
		# A short bay would let one car through at a time if each kept its room until it got there.
		var asks := gate_m <= ask_m or (phase == RoadloomNetwork.NONE and _fills_its_bay(car))
		var insists := is_last_chance or (car.standing_s > 0.0 and urgency_s > car.patience_s)
		if asks and (insists or _has_gap(car, stop == RoadloomNetwork.Stop.ALL_WAY)):
			plan.grant(car)
		else:
			plan.give_notice(car)


## Whether the very next bay is the one that a car is making for, and has no room for another behind it.
func _fills_its_bay(car: RoadloomCar) -> bool:
	if car.link == car.bay or car.bay.load_m + car.queue_length_m <= car.bay.capacity_m:
		return false
	for i in range(1, car.path.size() - 1):
		if car.path[i].has_bay:
			return false
	return true


## How long a car has stood, or the one that waits for room behind it. So the longest wait wins every merge on its way out.
func _urgency_s(car: RoadloomCar) -> float:
	return maxf(car.standing_s, car.bay.promised_urgency_s if car.bay.promised_until_s > _roads.time_s else 0.0)


func _ask_for_promise(car: RoadloomCar, bay: RoadloomLink, urgency_s: float) -> void:
	if bay.promised_to == car or bay.promised_until_s <= _roads.time_s or bay.promised_urgency_s < urgency_s:
		bay.promised_to = car
		bay.promised_urgency_s = urgency_s
		bay.promised_until_s = _roads.time_s + PROMISE_S


func _has_gap(car: RoadloomCar, in_turn: bool) -> bool:
	if car.plan.has_gap(car, in_turn):
		return true
	car.held = RoadloomCar.Held.FOR_GAP
	return car.standing_s > 0.0 and _waits_for_itself(car)


func _wait_for_room(car: RoadloomCar, bay: RoadloomLink) -> void:
	car.held = RoadloomCar.Held.FOR_ROOM
	car.held_by = bay.queue[0] if bay and bay.queue else null
	if car.standing_s > DETOUR_S or (car.standing_s > 0.0 and _waits_for_itself(car)):
		_try_detour(car)


## Finds a deadlock: whether the cars that this one waits for, for a gap or for room, in the end wait for it.
func _waits_for_itself(car: RoadloomCar) -> bool:
	var other := car.held_by
	for hop in LONGEST_CYCLE:
		if other == car:
			return true
		if not other or other.held < RoadloomCar.Held.FOR_ROOM or other.standing_s == 0.0:
			return false
		other = other.held_by
	return false


## Looks for another way on that is free now. The plan stays if none turns up.
func _try_detour(car: RoadloomCar) -> void:
	if _roads.time_s < car.next_detour_s:
		return
	car.next_detour_s = _roads.time_s + DETOUR_EVERY_S
	for attempt in DETOUR_TRIES:
		var other := RoadloomPassage.choose(_roads, car, RoadloomNetwork.NONE)
		if other and not other.is_shut() and other.has_room(car):
			car.plan = other
			return
