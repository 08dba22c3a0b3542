class_name RoadloomPopulation
extends RefCounted
## Puts cars on the road, and keeps their number up as they leave.

## New cars appear beyond this share of the area's radius.
const RIM := 0.75
## Each step tries this many places for a new car, and one more for each so many cars.
const TRIES_PER_STEP := 4
const CARS_PER_TRY := 200.0
## Filling an empty area tries this many places for each car.
const TRIES_PER_CAR := 30
## New cars shy away from a way in that leads to a jam, but take it with this chance however bad that is.
const LEAST_INFLOW := 0.01

## A car keeps its place in this list, and one that leaves gives it to the next new one. Free places hold null.
var slots: Array[RoadloomCar] = []
var count := 0
var wanted := 0

var _roads: RoadloomRoads
var _net: RoadloomNetwork
var _vehicles: Array[RoadloomVehicle]
var _shares := PackedFloat32Array()
var _area: RoadloomArea
## The spots in the area, and those of them at which new cars come in.
var _spots := PackedInt32Array()
var _sources := PackedInt32Array()
var _densest := 1.0
var _next_id := 0


func _init(roads: RoadloomRoads, vehicles: Array[RoadloomVehicle]) -> void:
	_roads = roads
	_net = roads.net
	_vehicles = vehicles
	for vehicle in vehicles:
		_shares.append(vehicle.share)


## New cars come from the rim of the area and from open ends, or else from anywhere.
func set_area(area: RoadloomArea, cars_per_km: float, most_cars: int) -> void:
	_area = area
	_spots.clear()
	_sources.clear()
	_densest = 0.0
	var lane_m := 0.0
	for spot in _net.spots.near(area.centre, area.radius_m):
		var share := area.share_at(_net.spot_places[spot])
		if share > 1.0:
			continue
		_densest = maxf(_densest, _net.density[_net.spot_link[spot]])
		if share >= RIM or spot >= _net.first_entry_spot:
			_sources.append(spot)
		if spot < _net.first_entry_spot:
			_spots.append(spot)
			lane_m += _net.spot_spacing_m * _net.density[_net.spot_link[spot]]
	if _sources.is_empty():
		_sources = _spots.duplicate()
	var lane_km := _net.lane_km if area.radius_m == INF else lane_m / 1000.0
	wanted = mini(mini(ceili(lane_km * cars_per_km), _spots.size()), most_cars)


## Places standing cars all over the area, which nobody has seen yet, until there are as many as wanted.
func scatter() -> void:
	for attempt in TRIES_PER_CAR * wanted:
		if count >= wanted:
			return
		var spot := _spots[_roads.random.randi() % _spots.size()]
		if _roads.random.randf() * _densest < _net.density[_net.spot_link[spot]]:
			_add(spot, false)


func refill() -> void:
	for attempt in TRIES_PER_STEP + int(wanted / CARS_PER_TRY):
		if count >= wanted:
			return
		var spot := _sources[_roads.random.randi() % _sources.size()]
		var link := _net.spot_link[spot]
		var chance := (RoadloomRoads.willingness(_roads.outlook_s[link] / 2.0) + LEAST_INFLOW) * _net.density[link]
		if _roads.random.randf() * _densest < chance:
			_add(spot, true)


## Takes the car in a slot off the road if it has left the area, as soon as no other relies on it. True if it did.
func retire(slot: int) -> bool:
	var car := slots[slot]
	car.is_retiring = _area.share_at(_net.lanes.point_at(car.link.lane, car.link.offset_m + car.at_m)) > RoadloomArea.LEAVING
	if not car.is_retiring or not car.is_in_bay():
		return false
	car.leave()
	free_slot(slot)
	return true


func free_slot(slot: int) -> void:
	slots[slot] = null
	count -= 1


func _add(spot: int, is_rolling: bool) -> void:
	var link := _roads.link(_net.spot_link[spot])
	var at_m := _net.spot_at_m[spot]
	if _roads.prospect[link.index] < RoadloomNetwork.Prospect.TRAP:
		return
	var car := RoadloomCar.new(_roads, _vehicles[_roads.random.rand_weighted(_shares)])
	if is_rolling:
		car.speed_mps = minf(sqrt(2.0 * car.COMFORT_MPS2 * (link.bay_to_m - at_m)), link.speed_at(at_m) * car.haste)
		if not RoadloomPlacing.fits(_roads, car, link, at_m):
			car.speed_mps /= 2.0
	if not RoadloomPlacing.fits(_roads, car, link, at_m):
		return
	car.id = _next_id
	_next_id += 1
	car.enter_bay(link, at_m)
	if count == slots.size():
		slots.append(car)
	else:
		slots[slots.find(null)] = car
	count += 1
