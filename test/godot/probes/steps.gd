extends "probe.gd"
## Times the steps of a world's cars, after they have had time to get up to speed.


func _run() -> Variant:
	var folder: String = options["folder"]
	var settings: Dictionary = options["traffic"]
	var traffic := traffic_of(add_world(folder, settings))
	var settle_s: float = options["settleS"]
	var timed_s: float = options["timedS"]
	traffic.advance(settle_s)
	var updates := traffic.simulation.vehicle_updates
	var start_us := Time.get_ticks_usec()
	traffic.advance(timed_s)
	var seconds := (Time.get_ticks_usec() - start_us) / 1e6
	var cars := traffic.get_cars()
	var speeds_mps := 0.0
	for car in cars:
		speeds_mps += car.speed_mps
	return {
		"seconds": seconds,
		"updates": traffic.simulation.vehicle_updates - updates,
		"cars": cars.size(),
		"meanSpeedMps": speeds_mps / cars.size(),
	}
