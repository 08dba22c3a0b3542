extends "probe.gd"
## Lists the warnings of GDScript that are on by default.


func _run() -> Variant:
	var names := PackedStringArray()
	for property in ProjectSettings.get_property_list():
		var key: String = property["name"]
		if key.begins_with("debug/gdscript/warnings/") and is_same(ProjectSettings.get_setting(key), 1):
			names.append(key.get_file())
	return names
