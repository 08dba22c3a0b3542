extends Node3D
## A car or a person of the user's own, which notes that the traffic has told it of its state.


func show_car(car: RoadloomCar) -> void:
	set_meta("told", car.speed_mps)


func show_person(person: RoadloomPerson) -> void:
	set_meta("told", person.walked_m)
