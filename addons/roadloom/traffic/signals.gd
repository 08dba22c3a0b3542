class_name RoadloomSignals
extends RefCounted
## Actuated signals: green stays while cars come, up to a limit, and phases that nobody waits for are skipped.

const RED := 0
const AMBER := 1
const GREEN := 2
const MIN_GREEN_S := 6.0
## A call lapses after this, so a green ends when its traffic has a gap.
const CALL_S := 1.5
## Amber lasts at most this much longer for cars that were too near to stop.
const AMBER_GRACE_S := 5.0
## With no cars about, signals still change now and then.
const IDLE_GREEN_S := 30.0

## By phase: when it was last called for, and until when a car that was let through is still before the line.
var called_s := PackedFloat64Array()
var passed_s := PackedFloat64Array()

var _net: RoadloomNetwork
var _aspects := PackedByteArray()
## By controller: the phase whose turn it is, and since when that has shown its aspect.
var _current: PackedInt32Array
var _since_s := PackedFloat64Array()


func _init(net: RoadloomNetwork) -> void:
	_net = net
	_aspects.resize(net.phase_amber_s.size())
	passed_s.resize(_aspects.size())
	called_s.resize(_aspects.size())
	called_s.fill(-INF)
	_current = net.controller_first_phase.slice(0, -1)
	_since_s.resize(_current.size())
	for phase in _current:
		_aspects[phase] = GREEN


## Of the phases of a link, the one whose turn it is.
func phase_of(phases: PackedInt32Array) -> int:
	for phase in phases:
		if _aspects[phase] != RED:
			return phase
	return phases[0] if phases else RoadloomNetwork.NONE


func aspect_of(phase: int) -> int:
	return GREEN if phase == RoadloomNetwork.NONE else _aspects[phase]


func update(time_s: float) -> void:
	for controller in _current.size():
		var phase := _current[controller]
		if _phase_count(controller) < 2 or not _is_over(controller, time_s):
			continue
		_since_s[controller] = time_s
		if _aspects[phase] == RED:
			_current[controller] = _next_phase(controller, time_s)
			_aspects[_current[controller]] = GREEN
		else:
			_aspects[phase] -= 1


func _phase_count(controller: int) -> int:
	return _net.controller_first_phase[controller + 1] - _net.controller_first_phase[controller]


## Whether what a controller shows has lasted long enough.
func _is_over(controller: int, time_s: float) -> bool:
	var phase := _current[controller]
	var shown_s := time_s - _since_s[controller]
	if _aspects[phase] == RED:
		return shown_s >= _net.phase_clearance_s[phase]
	if _aspects[phase] == AMBER:
		return shown_s >= _net.phase_amber_s[phase] + (AMBER_GRACE_S if time_s < passed_s[phase] else 0.0)
	if _net.phase_fixed_s[phase] > 0.0:
		return shown_s >= _net.phase_fixed_s[phase]
	var is_in_use := time_s - called_s[phase] < CALL_S
	if shown_s < (_net.controller_max_green_s[controller] if is_in_use else MIN_GREEN_S):
		return false
	if time_s - called_s[_next_phase(controller, time_s)] < CALL_S:
		return true
	return not is_in_use and (shown_s >= IDLE_GREEN_S or not _net.phase_may_idle[phase])


## The next in turn that is called for, or else simply the next. A plan by hand skips none.
func _next_phase(controller: int, time_s: float) -> int:
	var first := _net.controller_first_phase[controller]
	var count := _phase_count(controller)
	for later in range(1, count if _net.phase_fixed_s[first] == 0.0 else 0):
		var phase := first + (_current[controller] - first + later) % count
		if time_s - called_s[phase] < CALL_S:
			return phase
	return first + (_current[controller] - first + 1) % count
