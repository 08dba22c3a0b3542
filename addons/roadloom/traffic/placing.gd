class_name RoadloomPlacing
extends RefCounted
## Says whether a car can be put into a bay, as a new one or from the next lane, without upsetting any car or any grant.

## The least time gap that a car takes, or leaves to the one behind, and the braking that it may ask of either.
const CUT_IN_S := 0.7
const CUT_IN_MPS2 := 2.0
## How far a car keeps from an obstacle when it enters a lane, besides what either covers in a few seconds.
const OBSTACLE_CLEARANCE_M := 12.0
const OBSTACLE_CLEARANCE_S := 3.0


static func fits(roads: RoadloomRoads, car: RoadloomCar, link: RoadloomLink, at_m: float) -> bool:
	if at_m < link.bay_from_m or at_m > link.bay_to_m or not link.has_room(car, roads.time_s):
		return false
	# No car that may already leave the bay can be put behind one that may not.
	var exit := roads.part(2 * link.index + 1)
	if exit.claimant and exit.claimant.odo_m - exit.claim_odo_m <= at_m:
		return false
	var ahead := link.car_ahead_of(at_m)
	if ahead and not _may_follow(car, ahead, ahead.at_m - at_m):
		return false
	var through := link.joint.last_through
	if not ahead and through and through != car:
		if not _may_follow(car, through, link.length_m - at_m + through.odo_m - link.joint.last_through_odo_m):
			return false
	var behind_m := 0.0
	for follower in link.queue:
		# A place in a queue is rounded, so a car right abreast must count as a follower too.
		if follower.place_in_queue_m() < at_m + RoadloomCar.QUEUE_GAP_M:
			if not _may_follow(follower, car, at_m - follower.place_in_queue_m()):
				return false
			behind_m += roads.net.longest_m + RoadloomCar.QUEUE_GAP_M
	return at_m - behind_m >= link.bay_from_m and _is_clear_of_marks(car, link, at_m)


static func _gap_needed_m(follower_mps: float, leader_mps: float) -> float:
	var braking_m := maxf(0.0, follower_mps * follower_mps - leader_mps * leader_mps) / (2.0 * CUT_IN_MPS2)
	return RoadloomCar.QUEUE_GAP_M + follower_mps * CUT_IN_S + braking_m


static func _may_follow(follower: RoadloomCar, leader: RoadloomCar, apart_m: float) -> bool:
	return apart_m - (follower.length_m + leader.length_m) / 2.0 >= _gap_needed_m(follower.speed_mps, leader.speed_mps)


static func _is_clear_of_marks(car: RoadloomCar, link: RoadloomLink, at_m: float) -> bool:
	for crossing in link.crossings:
		if at_m + _gap_needed_m(car.speed_mps, 0.0) > crossing.from_m and at_m < crossing.to_m:
			return false
	for block in link.blocks:
		var clear_m := OBSTACLE_CLEARANCE_M + OBSTACLE_CLEARANCE_S * maxf(car.speed_mps, block.speed_mps)
		var is_before := at_m <= block.from_m - clear_m - link.stand_off_m
		if not is_before and at_m < block.to_m + (car.length_m if block.is_standing else clear_m):
			return false
	return true
