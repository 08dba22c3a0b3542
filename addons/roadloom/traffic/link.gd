class_name RoadloomLink
extends RefCounted
## A piece of a lane, and who is on it. All distances are from its start.

## A load under this is none. It is less than any car, and more than rounding leaves behind.
const EMPTY_M := 0.01
## The room that a car keeps before an obstacle, where it has no lane to change to.
const STAND_OFF_M := 4.0

var index: int
var lane: int
var offset_m: float
var length_m: float
var has_bay: bool
var bay_from_m: float
var bay_to_m: float
var entry_mps: float
var speeds_mps: PackedFloat32Array
var has_neighbour: bool
var indicator: int
var phases: PackedInt32Array
## The length of queue that the bay holds. Its first and last cars overhang it by half.
var capacity_m: float
## Cars keep this far back from an obstacle, so that they can pull out from a stop.
var stand_off_m: float
var joint: Joint

## Who is on it, from the front to the back.
var cars: Array[RoadloomCar] = []
## Who will stop at its gate unless granted the way on, from the front to the back. Some are still on their way here.
var queue: Array[RoadloomCar] = []
var load_m := 0.0
## Who is on it, or has been granted it.
var booked: Array[RoadloomCar] = []
## A car that has waited long gets the next room in the bay.
var promised_to: RoadloomCar
var promised_urgency_s := 0.0
var promised_until_s := 0.0
## How long cars have lately been held here.
var delay_s := 0.0
var blocks: Array[Span] = []
var crossings: Array[Span] = []


## The end of some links and the start of others. The last car through has its tail in the way of every branch.
class Joint:
	var last_through: RoadloomCar
	var last_through_odo_m := 0.0


## The entry or the exit of a link.
class Part:
	var is_entry: bool
	var zones: PackedInt32Array
	var slowest_mps: float
	## The last car that was granted it, and that car's odometer at the start of the link.
	var claimant: RoadloomCar
	var claim_odo_m := 0.0
	## The next that means to ask for it, when it would pass the start of the link, and how fast. An obstacle has no car.
	var comer: RoadloomCar
	var comer_at_s := 0.0
	var comer_mps := 0.0
	var comer_until_s := 0.0


## The stretch that an obstacle covers, or on which the middle of a car must not be while somebody crosses.
class Span:
	var link: int
	var from_m: float
	var to_m: float
	## The speed that a car may follow an obstacle at.
	var speed_mps := 0.0
	var is_standing := true
	var crosser: RoadloomPerson.Crosser


func _init(net: RoadloomNetwork, link: int, its_joint: Joint) -> void:
	index = link
	joint = its_joint
	lane = net.lane[link]
	offset_m = net.offset_m[link]
	length_m = net.length_m[link]
	bay_from_m = net.bay_from_m[link]
	bay_to_m = net.bay_to_m[link]
	has_bay = is_finite(bay_to_m)
	entry_mps = net.entry_mps[link]
	speeds_mps = net.speeds_mps[link]
	indicator = net.indicator[link]
	phases = net.phases[link]
	has_neighbour = net.left[link] != net.NONE or net.right[link] != net.NONE
	capacity_m = bay_to_m - bay_from_m + net.shortest_m + RoadloomCar.QUEUE_GAP_M
	stand_off_m = RoadloomCar.SHORTEST_CHANGE * net.longest_m if has_neighbour else STAND_OFF_M


## How fast an average driver goes here.
func speed_at(at_m: float) -> float:
	if speeds_mps.is_empty():
		return entry_mps
	var place := at_m / RoadloomNetwork.SAMPLE_M
	var whole := int(place)
	return lerpf(speeds_mps[whole], speeds_mps[whole + 1], place - whole)


## The nearest car that is ahead of a place.
func car_ahead_of(at_m: float) -> RoadloomCar:
	for i in range(cars.size() - 1, -1, -1):
		if cars[i].at_m >= at_m:
			return cars[i]
	return null


## Puts a car behind another, or with none at the front.
func insert_behind(ahead: RoadloomCar, car: RoadloomCar) -> void:
	var place := cars.rfind(ahead) + 1
	cars.insert(place, car)
	car.ahead = ahead
	if place + 1 < cars.size():
		cars[place + 1].ahead = car


func remove(car: RoadloomCar) -> void:
	var place := cars.find(car)
	cars.remove_at(place)
	if place < cars.size():
		cars[place].ahead = car.ahead
		cars[place].must_look = true
	car.ahead = null
	booked.erase(car)


## Adds the span of an obstacle or of a crossing, and tells the cars that will come by.
func mark(span: Span) -> void:
	(crossings if span.crosser else blocks).append(span)
	for car in booked:
		car.may_meet_marks = true


## Whether a car would fit into the bay even if none of the cars that have no grant to leave it ever moved on.
func has_room_in_queue(car: RoadloomCar, time_s: float) -> bool:
	var taken_m := load_m - (car.queue_length_m if car.bay == self else 0.0)
	if promised_to != car and promised_until_s > time_s:
		taken_m += promised_to.queue_length_m
	return taken_m <= EMPTY_M or taken_m + car.queue_length_m <= capacity_m


## The same, and before any obstacle that stands there.
func has_room(car: RoadloomCar, time_s: float) -> bool:
	if not has_room_in_queue(car, time_s):
		return false
	var obstacle_m := first_standing_m()
	if obstacle_m == INF:
		return true
	var needed_m := bay_from_m + car.length_m / 2.0 + RoadloomCar.QUEUE_GAP_M + stand_off_m
	for other in queue:
		if other.place_in_queue_m() <= obstacle_m:
			needed_m += other.queue_length_m
	return needed_m <= obstacle_m


## Where the first standing obstacle begins.
func first_standing_m() -> float:
	var first_m := INF
	for block in blocks:
		if block.is_standing:
			first_m = minf(first_m, block.from_m)
	return first_m
