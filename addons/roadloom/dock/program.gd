@tool
extends RefCounted
## One run of Roadloom's command line, which goes on beside the editor.

## Each build writes here how this machine runs the command line.
const PROGRAM_FILE := "res://.godot/roadloom.json"
const PIECE_BYTES := 1 << 16

var _pid := -1
var _pipes: Array[FileAccess] = []


static func is_known() -> bool:
	var words := _words()
	return words.size() == 2 and FileAccess.file_exists(words[0]) and FileAccess.file_exists(words[1])


func start(arguments: PackedStringArray) -> void:
	var words := _words()
	var started := OS.execute_with_pipe(words[0], words.slice(1) + arguments, false)
	if started:
		_pid = started["pid"]
		_pipes = [started["stdio"], started["stderr"]]


func is_running() -> bool:
	if _pid >= 0 and not OS.is_process_running(_pid):
		_pid = -1
	return _pid >= 0


## What it has printed since the last call.
func take_output() -> String:
	var output := ""
	for pipe in _pipes:
		output += pipe.get_buffer(mini(pipe.get_length(), PIECE_BYTES)).get_string_from_utf8()
	return output


func stop() -> void:
	if is_running():
		OS.kill(_pid)
	_pid = -1
	_pipes.clear()


static func _words() -> PackedStringArray:
	return JSON.parse_string(FileAccess.get_file_as_string(PROGRAM_FILE)) if FileAccess.file_exists(PROGRAM_FILE) else []
