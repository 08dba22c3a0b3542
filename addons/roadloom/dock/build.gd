@tool
extends RefCounted
## A build folder, as its ledger describes it: the command that made it, and a digest of each of its files.

const LEDGER := ".roadloom.json"

var folder: String
var input := ""

var _flags := PackedStringArray()
var _paths: Array = []
var _digests: Dictionary = {}
var _text := ""


func _init(its_folder: String) -> void:
	folder = its_folder
	take_changes()


## Reads the ledger again, and gives the files that a build has changed since the last time.
func take_changes() -> PackedStringArray:
	var changed := PackedStringArray()
	var text := FileAccess.get_file_as_string(folder.path_join(LEDGER))
	var json := JSON.new()
	if text == _text or json.parse(text) != OK or not json.data is Dictionary:
		return changed
	_text = text
	var ledger: Dictionary = json.data
	var command: Dictionary = ledger.get("command", {})
	var digests: Dictionary = ledger.get("files", {})
	var named: String = command.get("input", "")
	input = _on_disk(named) if named else ""
	_flags = command.get("flags", [])
	_paths = command.get("paths", [])
	for file: String in digests:
		if digests[file] != _digests.get(file):
			changed.append(folder.path_join(file))
	_digests = digests
	return changed


func build_arguments() -> PackedStringArray:
	return PackedStringArray(["build", input, "-o", _on_disk(".")]) + _flags + _path_arguments()


func edit_arguments() -> PackedStringArray:
	return PackedStringArray(["edit", input]) + _path_arguments()


func _path_arguments() -> PackedStringArray:
	var arguments := PackedStringArray()
	for pair: PackedStringArray in _paths:
		arguments.append("%s=%s" % [pair[0], _on_disk(pair[1])])
	return arguments


func _on_disk(path: String) -> String:
	return path if path.is_absolute_path() else ProjectSettings.globalize_path(folder).path_join(path).simplify_path()
