class_name RoadloomCrowd
extends RefCounted
## The people of one traffic. They wander over the walks, go in at doors, and come out elsewhere as somebody new.

const TRIES_PER_STEP := 4
## People keep this far from an obstacle, and see a moving one coming this long ahead.
const CLEAR_M := 0.6
const AHEAD_M := 1.5
const AHEAD_S := 1.6
## They dodge only what is as fast as a vehicle or at least this large, and not another walker.
const LEAST_DODGED_M := 1.0

var people: Array[RoadloomPerson] = []
var wanted := 0

var _roads: RoadloomRoads
var _signals: RoadloomSignals
var _area: RoadloomArea
## The walks on which people appear, and the sum of their weights up to each.
var _walks := PackedInt32Array()
var _sums_m := PackedFloat64Array()
var _next_id := 0


func _init(roads: RoadloomRoads, signals: RoadloomSignals) -> void:
	_roads = roads
	_signals = signals


func set_area(area: RoadloomArea, people_per_km: float, most_people: int) -> void:
	_area = area
	_walks = _roads.net.walk_grid.near(area.centre, area.radius_m)
	_sums_m.clear()
	var sum_m := 0.0
	for walk in _walks:
		sum_m += _roads.net.walk_crowding_m[walk]
		_sums_m.append(sum_m)
	wanted = mini(ceili(people_per_km * sum_m / 1000.0), most_people)


func step(obstacles: Array[RoadloomObstacle]) -> void:
	for i in range(people.size() - 1, -1, -1):
		var person := people[i]
		person.dodge = _dodge_of(person.on_walk, obstacles) if obstacles else Vector3.ZERO
		var has_left := _area.share_at(person.place) > RoadloomArea.LEAVING and not person.is_crossing()
		if has_left or not person.step():
			person.unmark()
			people.remove_at(i)
	refill(TRIES_PER_STEP)


func refill(tries: int) -> void:
	var random := _roads.random
	for attempt in tries:
		if people.size() >= wanted:
			return
		var walk := _walks[mini(_sums_m.bsearch(random.randf() * _sums_m[-1]), _walks.size() - 1)]
		var at_m := random.randf() * _roads.net.walks.length_m(walk)
		var person := RoadloomPerson.new(_roads, _signals, 2 * walk + random.randi() % 2, at_m)
		if _area.share_at(person.place) <= 1.0 and person.may_start():
			person.id = _next_id
			_next_id += 1
			people.append(person)


## The step that takes somebody out of the way of the first obstacle that they are in the way of.
func _dodge_of(place: Vector3, obstacles: Array[RoadloomObstacle]) -> Vector3:
	for obstacle in obstacles:
		var swept := obstacle.velocity * AHEAD_S / 2.0
		var from_middle := place - obstacle.box.origin - swept
		var size_m := obstacle.box.basis.z.length()
		if from_middle.length() > swept.length() + 2.0 * (size_m + AHEAD_M) or size_m < LEAST_DODGED_M:
			continue
		var right := obstacle.box.basis.z.cross(Vector3.UP).normalized()
		var along := right.cross(Vector3.UP)
		var short_m := obstacle.reach_m(right) + CLEAR_M - absf(from_middle.dot(right))
		var is_in_line := absf(from_middle.dot(along)) < obstacle.reach_m(along) + AHEAD_M + swept.length()
		if is_in_line and short_m > 0.0 and absf(from_middle.y) < RoadloomObstacle.SAME_LEVEL_M:
			return right * (short_m if from_middle.dot(right) > 0.0 else -short_m)
	return Vector3.ZERO
