class_name RoadloomSimulation
extends RefCounted
## Traffic without any nodes, in fixed steps from a seed.
##
## Each step moves the people, and then each car in turn. A car follows in every step, but only in one of a few does it
## think of another lane, or ask for its passage.

const STEPS_PER_ROUND := 5
## The places for new cars are found again once the area has moved by this share of its radius.
const DRIFT := 0.1

var roads: RoadloomRoads
var signals: RoadloomSignals
var population: RoadloomPopulation
var crowd: RoadloomCrowd
var lane_changes: RoadloomLaneChanges
## Those that are awake. One that sleeps still blocks its lanes, and costs nothing more.
var obstacles: Array[RoadloomObstacle] = []
var cars_per_km := 0.0
var most_cars := 0
var people_per_km := 0.0
var most_people := 0
var vehicle_updates := 0

var _gates: RoadloomGates
var _area: RoadloomArea


func _init(net: RoadloomNetwork, vehicles: Array[RoadloomVehicle], random_seed: int) -> void:
	roads = RoadloomRoads.new(net, random_seed)
	signals = RoadloomSignals.new(net)
	population = RoadloomPopulation.new(roads, vehicles)
	crowd = RoadloomCrowd.new(roads, signals)
	lane_changes = RoadloomLaneChanges.new(roads)
	_gates = RoadloomGates.new(roads, signals)


## Keeps traffic to a circle, which may move in every step. One that is new, or has jumped, is filled at once.
func follow(centre: Vector3, radius_m: float) -> void:
	var moved := _area.share_at(centre) if _area else INF
	if moved < DRIFT:
		return
	_area = RoadloomArea.new()
	_area.centre = centre
	_area.radius_m = radius_m
	population.set_area(_area, cars_per_km, most_cars)
	crowd.set_area(_area, people_per_km, most_people)
	if moved > 1.0:
		for slot in population.slots.size():
			if population.slots[slot]:
				population.retire(slot)
		population.scatter()
		crowd.refill(crowd.TRIES_PER_STEP * crowd.wanted)


func step() -> void:
	var slots := population.slots
	var turn := roads.steps % STEPS_PER_ROUND
	crowd.step(obstacles)
	if turn == 0:
		signals.update(roads.time_s)
	roads.renew_outlooks()
	population.refill()
	var reviews := roads.steps % (2 * STEPS_PER_ROUND) < STEPS_PER_ROUND
	var is_bounded := _area.radius_m < INF
	for slot in slots.size():
		var car := slots[slot]
		if not car:
			continue
		if slot % STEPS_PER_ROUND == turn:
			if reviews and is_bounded and population.retire(slot):
				continue
			if reviews and (car.link.has_neighbour or car.change_side != 0):
				lane_changes.consider(car)
			_gates.consider(car)
			car.must_look = true
		if not car.drive():
			population.free_slot(slot)
	vehicle_updates += population.count
	roads.steps += 1
	roads.time_s = roads.steps * RoadloomRoads.STEP_S


## Takes every car off the road. Cars and links refer to each other, so they would otherwise never be freed.
func clear() -> void:
	for slot in population.slots.size():
		if population.slots[slot]:
			population.slots[slot].leave()
			population.free_slot(slot)
	roads.clear()
