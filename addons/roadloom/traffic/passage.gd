class_name RoadloomPassage
extends RefCounted
## The way from a car's gate into the next bay.
##
## A car is granted all of it or none, and then gives way to exactly those who were granted before it. That order has no
## cycles, and the bay at the end has room, so every grant is driven to its end. Signs, signals and priority decide only
## when a grant is given, never whether cars touch.

## Through links without a bay, a car chooses freely this many times, and then heads for the nearest bay.
const FREE_CHOICES := 4
## How much likelier a car is to take the turn that it chose its lane for.
const WISH_FACTOR := 50.0
## A car that waits for another stays this far before their zone.
const MARGIN_M := 0.3
## A notice that a car is coming lapses after this time, unless it is renewed.
const NOTICE_S := 1.0
## The least time between a car's clearing a zone and the next car's reaching it.
const SAFETY_S := 1.0
## A faster car needs one more second of gap for each this many m/s that it would have to lose.
const CLOSING_MPS_PER_S := 6.0
## In a longer zone, the other car can follow ours once it is this far in.
const COMMIT_M := 9.0
## A car sets off this long before those with earlier grants are out of its way.
const ANTICIPATION_S := 1.2
## The part of its best acceleration that a car keeps up on average.
const MEAN_EFFORT := 0.8

var links: Array[RoadloomLink] = []
## It is null where the passage leaves the world.
var bay: RoadloomLink

var _roads: RoadloomRoads
var _net: RoadloomNetwork
## The exit of the car's bay and the entry of each link, with the car's odometer at the start of the link of each.
var _parts: Array[RoadloomLink.Part] = []
var _start_odo_m := PackedFloat64Array()


## Chooses a passage at random. There is none where every way on is closed.
static func choose(roads: RoadloomRoads, car: RoadloomCar, wish_road: int) -> RoadloomPassage:
	var passage := RoadloomPassage.new()
	passage._roads = roads
	passage._net = roads.net
	var link := car.bay
	passage._parts.append(roads.part(2 * link.index + 1))
	passage._start_odo_m.append(car.gate_odo_m - link.bay_to_m)
	while not passage.bay and not roads.net.next[link.index].is_empty():
		var branch := passage._random_branch(link.index, RoadloomNetwork.NONE if passage.links else wish_road)
		if branch == RoadloomNetwork.NONE:
			return null
		passage._parts.append(roads.part(2 * branch))
		passage._start_odo_m.append(passage._start_odo_m[-1] + link.length_m)
		link = roads.link(branch)
		passage.links.append(link)
		passage.bay = link if link.has_bay else null
	return passage


func is_shut() -> bool:
	for link in links:
		if _roads.forced.has(link.index) and not _roads.forced[link.index]:
			return true
	return false


## Whether the bay has room, and nothing stands in the way there.
func has_room(car: RoadloomCar) -> bool:
	for link in links:
		if link != bay and link.blocks and link.first_standing_m() < INF:
			return false
	return not bay or bay.has_room(car, _roads.time_s)


## Tells those who must yield to the passage that the car is coming.
func give_notice(car: RoadloomCar) -> void:
	var time_s := _roads.time_s
	for i in _parts.size():
		var part := _parts[i]
		if part.zones.is_empty():
			continue
		var part_odo_m := _start_odo_m[i] if part.is_entry else car.gate_odo_m
		var at_s := time_s + _seconds_to_cover(car, part_odo_m - car.odo_m, part)
		at_s -= (part_odo_m - _start_odo_m[i]) / part.slowest_mps
		if part.comer == car or part.comer_until_s <= time_s or part.comer_at_s >= at_s:
			part.comer = car
			part.comer_at_s = at_s
			part.comer_mps = part.slowest_mps
			part.comer_until_s = time_s + NOTICE_S


## Whether no car that ours must yield to is in the way. If one is, ours is held by it. An all-way stop goes [param in_turn].
func has_gap(car: RoadloomCar, in_turn: bool) -> bool:
	for i in _parts.size():
		for zone in _parts[i].zones:
			if not in_turn and not _net.zone_yields[zone]:
				continue
			var other := _roads.part(_net.zone_other_part[zone])
			if _is_still_crossing(car, i, zone, other):
				car.held_by = other.claimant
				return false
			if _is_coming(car, i, zone, other, in_turn):
				car.held_by = other.comer
				return false
	return true


func grant(car: RoadloomCar) -> void:
	# Waits for one car become one, but only within a grant: an earlier grant must never wait for a later.
	var waits: Dictionary[RoadloomCar, RoadloomCar.Wait] = {}
	for i in _parts.size():
		for zone in _parts[i].zones:
			_note_wait(car, _start_odo_m[i], zone, waits)
	car.waits.append_array(waits.values())
	for i in _parts.size():
		_parts[i].claimant = car
		_parts[i].claim_odo_m = _start_odo_m[i]
		if _parts[i].comer == car:
			_parts[i].comer_until_s = 0.0
	for link in links:
		link.booked.append(car)
	car.path.append_array(links)
	car.may_meet_marks = true
	car.wish_road = RoadloomNetwork.NONE
	car.must_look = true
	car.leave_queue()
	if bay:
		car.bay = bay
		car.gate_odo_m = _start_odo_m[-1] + bay.bay_to_m
		bay.queue.append(car)
		bay.load_m += car.queue_length_m
		if bay.promised_to == car:
			bay.promised_until_s = 0.0


func _random_branch(link: int, wish_road: int) -> int:
	var best_s := _roads.best_outlook_after(link)
	var must_near := links.size() >= FREE_CHOICES
	var chosen := RoadloomNetwork.NONE
	var best_prospect: int = RoadloomNetwork.Prospect.DOOMED
	var total := 0.0
	for to in _net.next[link]:
		if _roads.prospect[to] < best_prospect or (must_near and _net.hops_to_bay[to] >= _net.hops_to_bay[link]):
			continue
		if _roads.prospect[to] > best_prospect:
			total = 0.0
		best_prospect = _roads.prospect[to]
		var wish := WISH_FACTOR if _net.road[to] == wish_road else 1.0
		var weight := _net.appeal[to] * wish * RoadloomRoads.willingness(_roads.outlook_s[to] - best_s)
		total += weight
		if total == weight or _roads.random.randf() * total < weight:
			chosen = to
	return chosen


## The last claimant of a part is the last to pass through it, so it is the only one to wait for.
func _note_wait(car: RoadloomCar, start_odo_m: float, zone: int, waits: Dictionary[RoadloomCar, RoadloomCar.Wait]) -> void:
	var part := _roads.part(_net.zone_other_part[zone])
	var past_odo_m := part.claim_odo_m + _net.zone_other_to_m[zone]
	if not part.claimant or part.claimant == car or part.claimant.odo_m > past_odo_m:
		return
	if not waits.has(part.claimant):
		waits[part.claimant] = RoadloomCar.Wait.new()
	var wait := waits[part.claimant]
	wait.other = part.claimant
	wait.wall_odo_m = minf(wait.wall_odo_m, start_odo_m + _net.zone_from_m[zone] - MARGIN_M)
	wait.lead_m = minf(wait.lead_m, start_odo_m + _net.zone_lead_m[zone] - part.claim_odo_m)
	wait.past_odo_m = maxf(wait.past_odo_m, past_odo_m)


## Waiting at the line for a granted car is better than in the junction, which would hold up others.
func _is_still_crossing(car: RoadloomCar, i: int, zone: int, other: RoadloomLink.Part) -> bool:
	if not other.claimant or other.claimant == car:
		return false
	var out_of_way_m := minf(_net.zone_other_to_m[zone], _net.zone_from_m[zone] - _net.zone_lead_m[zone])
	var left_m := other.claim_odo_m + out_of_way_m - other.claimant.odo_m
	if left_m <= 0.0:
		return false
	var our_s := _seconds_to_cover(car, _start_odo_m[i] + _net.zone_from_m[zone] - car.odo_m, _parts[i])
	return _seconds_to_cover(other.claimant, left_m, other) > our_s + ANTICIPATION_S


func _is_coming(car: RoadloomCar, i: int, zone: int, other: RoadloomLink.Part, in_turn: bool) -> bool:
	if other.comer_until_s <= _roads.time_s or other.comer == car:
		return false
	if in_turn and other.comer:
		return other.comer.standing_s > car.standing_s
	var clear_m := _start_odo_m[i] + minf(_net.zone_to_m[zone], _net.zone_from_m[zone] + COMMIT_M) - car.odo_m
	var our_s := _seconds_to_cover(car, clear_m, _parts[i])
	var their_s := other.comer_at_s + _net.zone_other_from_m[zone] / other.comer_mps - _roads.time_s
	var closing_mps := maxf(0.0, other.comer_mps - clear_m / maxf(our_s, RoadloomRoads.STEP_S))
	return their_s < our_s + SAFETY_S + closing_mps / CLOSING_MPS_PER_S


## Roughly how long a car takes over a distance that ends on a part.
static func _seconds_to_cover(car: RoadloomCar, distance_m: float, part: RoadloomLink.Part) -> float:
	var speed_mps := car.speed_mps
	var cruise_mps := part.slowest_mps
	if distance_m <= 0.0 or speed_mps >= cruise_mps:
		return 2.0 * maxf(0.0, distance_m) / (speed_mps + cruise_mps)
	var gain_mps2 := MEAN_EFFORT * car.acceleration_mps2
	var run_up_m := (cruise_mps * cruise_mps - speed_mps * speed_mps) / (2.0 * gain_mps2)
	if distance_m > run_up_m:
		return (cruise_mps - speed_mps) / gain_mps2 + (distance_m - run_up_m) / cruise_mps
	return (sqrt(speed_mps * speed_mps + 2.0 * gain_mps2 * distance_m) - speed_mps) / gain_mps2
