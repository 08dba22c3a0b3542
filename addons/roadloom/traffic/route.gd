class_name RoadloomRoute
extends RefCounted
## The quickest way from one place to another.

## The lanes in order. Each follows the last, or lies beside it where the route changes lanes.
var lanes := PackedStringArray()
## A line to drive along, with a point about every two metres.
var points := PackedVector3Array()
var length_m := 0.0
## The time that it takes on empty roads.
var time_s := 0.0
