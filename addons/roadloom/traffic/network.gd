@tool
class_name RoadloomNetwork
extends Resource
## The roads of a world as Roadloom has prepared them for traffic. Nothing in it changes while traffic runs.
##
## Lanes are cut into links. A bay is the stretch of a link where a car can stand in nobody's way, and its end is a gate.
## A link has two parts, which are claimed apart: its entry, up to its bay, and its exit, from its gate on. A zone is a
## stretch of a part on which a car could touch one on another part.

## What awaits a car on a link, worst first. At a fork it takes only the best.
enum Prospect { SHUT, DOOMED, TRAP, ONWARD }
enum Stop { NONE, SIGN, ALL_WAY }

const NONE := -1
## The distance between the samples in [member speeds_mps].
const SAMPLE_M := 4.0

@export_storage var drives_on_right: bool
## The sizes of vehicle that the bays and the zones leave room for.
@export_storage var longest_m: float
@export_storage var widest_m: float
@export_storage var shortest_m: float
## How far past a fork a car's tail is still in the way of the other branches.
@export_storage var following_reach_m: float

# By lane.
@export_storage var lanes: RoadloomLines
@export_storage var lane_ids: PackedStringArray
@export_storage var lane_roads: PackedStringArray
@export_storage var lane_names: PackedStringArray
@export_storage var lane_widths_m: PackedFloat32Array
@export_storage var lane_first_link: PackedInt32Array

# By link. One without a bay has it at infinity.
@export_storage var lane: PackedInt32Array
@export_storage var offset_m: PackedFloat64Array
@export_storage var length_m: PackedFloat64Array
@export_storage var end_joint: PackedInt32Array
@export_storage var bay_from_m: PackedFloat64Array
@export_storage var bay_to_m: PackedFloat64Array
@export_storage var hops_to_bay: PackedInt32Array
@export_storage var next: Array[PackedInt32Array]
@export_storage var previous: Array[PackedInt32Array]
@export_storage var left: PackedInt32Array
@export_storage var right: PackedInt32Array
@export_storage var entry_mps: PackedFloat32Array
@export_storage var slowest_mps: PackedFloat32Array
@export_storage var mean_mps: PackedFloat32Array
## Empty where the speed is the same all along.
@export_storage var speeds_mps: Array[PackedFloat32Array]
## How likely a car is to choose the link, beside the other branches.
@export_storage var appeal: PackedFloat32Array
@export_storage var density: PackedFloat32Array
## A number for the road that the link is, or leads onto.
@export_storage var road: PackedInt32Array
@export_storage var merges: PackedByteArray
## Set where the link is not for general traffic.
@export_storage var reserved: PackedByteArray
@export_storage var indicator: PackedInt32Array
@export_storage var stop: PackedByteArray
@export_storage var prospect: PackedByteArray
@export_storage var phases: Array[PackedInt32Array]

# The zones of part p are zone_first[p] up to zone_first[p + 1]. Link i has the entry 2i and the exit 2i + 1.
@export_storage var zone_first: PackedInt32Array
@export_storage var zone_from_m: PackedFloat32Array
@export_storage var zone_to_m: PackedFloat32Array
@export_storage var zone_other_part: PackedInt32Array
@export_storage var zone_other_from_m: PackedFloat32Array
@export_storage var zone_other_to_m: PackedFloat32Array
## Behind a car at some distance along the other link, ours is safe up to that distance plus this.
@export_storage var zone_lead_m: PackedFloat32Array
@export_storage var zone_yields: PackedByteArray

# Signals. One controller runs junctions that lie near each other.
@export_storage var controller_first_phase: PackedInt32Array
@export_storage var controller_max_green_s: PackedFloat32Array
## The green time of a plan by hand, and 0 where it follows the traffic.
@export_storage var phase_fixed_s: PackedFloat32Array
@export_storage var phase_amber_s: PackedFloat32Array
@export_storage var phase_clearance_s: PackedFloat32Array
@export_storage var phase_may_idle: PackedByteArray
## The middle lens of each head, and the links that it shows the state of.
@export_storage var signal_heads: Array[Transform3D]
@export_storage var signal_head_paths: Array[PackedInt32Array]

# The places where a car may start. Those from first_entry_spot on are at open ends.
@export_storage var spot_link: PackedInt32Array
@export_storage var spot_at_m: PackedFloat64Array
@export_storage var spot_places: PackedVector3Array
@export_storage var spots: RoadloomGrid
@export_storage var first_entry_spot: int
@export_storage var spot_spacing_m: float
@export_storage var lane_km: float

# By walk. A leg is a walk in one direction: twice its number, and 1 more where it is walked from its last point.
@export_storage var walks: RoadloomLines
@export_storage var walk_grid: RoadloomGrid
@export_storage var walk_ids: PackedStringArray
## Its length, weighed by how many people it draws.
@export_storage var walk_crowding_m: PackedFloat32Array
@export_storage var walk_gladness: PackedFloat32Array
@export_storage var walk_is_marked: PackedByteArray
@export_storage var walk_has_door: PackedByteArray
## Each hazard is where it starts and ends, a link and a stretch for each lane there, and the phases for crossing it.
@export_storage var walk_hazards: Array[Array]
@export_storage var leg_onward: Array[PackedInt32Array]


## The link that holds a distance along a lane.
func link_at(of_lane: int, distance_m: float) -> int:
	var link := lane_first_link[of_lane + 1] - 1
	while link > lane_first_link[of_lane] and offset_m[link] > distance_m:
		link -= 1
	return link
