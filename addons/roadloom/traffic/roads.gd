class_name RoadloomRoads
extends RefCounted
## What changes about a network while traffic runs. Links are made when they are first asked for.
##
## Cars that turn at random would pile up wherever many lanes drain into few. So each link keeps the delay to be expected
## from there on, and cars lean away from the branches where it is longer.

const STEP_S := 0.1
## Each expected delay is renewed once in so many steps, and moves this share of the way to the present delay.
const RENEW_STEPS := 20
const SMOOTHING := 0.1
## The delay that a metre of standing queue means.
const QUEUE_S_PER_M := 0.3
## Delay this far ahead counts half.
const HORIZON_M := 600.0
## A branch with this much more delay than the best is a quarter as likely.
const TOLERANCE_S := 25.0

var net: RoadloomNetwork
var random := RandomNumberGenerator.new()
var steps := 0
var time_s := 0.0
var prospect: PackedByteArray
var outlook_s: PackedFloat32Array
## The links that the game has opened or shut, over their signals and signs.
var forced: Dictionary[int, bool] = {}
## The first links of the lanes of closed roads.
var closed: Dictionary[int, bool] = {}

var _links: Dictionary[int, RoadloomLink] = {}
var _parts: Dictionary[int, RoadloomLink.Part] = {}
var _joints: Dictionary[int, RoadloomLink.Joint] = {}
var _in_use: Array[RoadloomLink] = []


func _init(network: RoadloomNetwork, random_seed: int) -> void:
	net = network
	random.seed = random_seed
	prospect = net.prospect.duplicate()
	outlook_s.resize(prospect.size())


func link(index: int) -> RoadloomLink:
	if not _links.has(index):
		if not _joints.has(net.end_joint[index]):
			_joints[net.end_joint[index]] = RoadloomLink.Joint.new()
		_links[index] = RoadloomLink.new(net, index, _joints[net.end_joint[index]])
		_in_use.append(_links[index])
	return _links[index]


func part(index: int) -> RoadloomLink.Part:
	if not _parts.has(index):
		var made := RoadloomLink.Part.new()
		made.is_entry = index % 2 == 0
		made.zones = PackedInt32Array(range(net.zone_first[index], net.zone_first[index + 1]))
		made.slowest_mps = net.slowest_mps[index >> 1]
		_parts[index] = made
	return _parts[index]


## Closes or opens the way into a road, and dooms every link that then leads only to a closed one.
func set_road_open(road: String, is_open: bool) -> void:
	for lane in net.lane_roads.size():
		if net.lane_roads[lane] == road and is_open:
			closed.erase(net.lane_first_link[lane])
		elif net.lane_roads[lane] == road:
			closed[net.lane_first_link[lane]] = true
	prospect = net.prospect.duplicate()
	var suspects := PackedInt32Array()
	for index in closed:
		prospect[index] = net.Prospect.SHUT
		suspects.append_array(net.previous[index])
	while not suspects.is_empty():
		var index := suspects[-1]
		suspects.remove_at(suspects.size() - 1)
		var best := 0
		for to in net.next[index]:
			best = maxi(best, prospect[to])
		if prospect[index] >= net.Prospect.TRAP and best < prospect[index]:
			prospect[index] = net.Prospect.DOOMED
			suspects.append_array(net.previous[index])


## The factor on the chance of taking a branch, given how much its delay exceeds that of the best.
static func willingness(excess_s: float) -> float:
	return pow(1.0 + excess_s * excess_s / (TOLERANCE_S * TOLERANCE_S), -2.0)


## The least expected delay among the branches that a car on a link would consider.
func best_outlook_after(index: int) -> float:
	var best_s := INF
	for to in net.next[index]:
		if prospect[to] >= prospect[index] and outlook_s[to] < best_s:
			best_s = outlook_s[to]
	return 0.0 if best_s == INF else best_s


## Renews this step's share of the links.
func renew_outlooks() -> void:
	for i in range(steps % RENEW_STEPS, _in_use.size(), RENEW_STEPS):
		var own := _in_use[i]
		var now_s := 0.0
		if own.load_m > own.EMPTY_M:
			var slowness := maxf(0.0, 1.0 - own.queue[0].speed_mps / net.mean_mps[own.index])
			now_s = own.queue[0].standing_s + QUEUE_S_PER_M * own.load_m * slowness
		own.delay_s += SMOOTHING * (now_s - own.delay_s)
		outlook_s[own.index] = own.delay_s + _outlook_after(own.index) * HORIZON_M / (HORIZON_M + own.length_m)


## Lets go of every car, since cars and links refer to each other.
func clear() -> void:
	for own in _in_use:
		own.cars.clear()
		own.queue.clear()
		own.booked.clear()
	_in_use.clear()
	_links.clear()


func _outlook_after(index: int) -> float:
	var branches := net.next[index]
	if branches.size() == 1:
		return outlook_s[branches[0]]
	var best_s := best_outlook_after(index)
	var weights := 0.0
	var sum_s := 0.0
	for to in branches:
		if prospect[to] >= prospect[index]:
			var weight := net.appeal[to] * willingness(outlook_s[to] - best_s)
			weights += weight
			sum_s += weight * outlook_s[to]
	return sum_s / weights if weights > 0.0 else 0.0
