extends "probe.gd"
## Loads every script, shader and scene in some folders, and counts them.


func _run() -> Variant:
	var count := 0
	for folder: String in options["folders"]:
		count += _load_in("res://" + folder)
	return count


func _load_in(folder: String) -> int:
	var count := 0
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			count += _load_in(folder.path_join(entry))
		elif entry.get_extension() in ["gd", "gdshader", "tscn", "scn", "res"]:
			var resource := load(folder.path_join(entry))
			if resource is Shader:
				# A shader is compiled when it is first asked about.
				(resource as Shader).get_shader_uniform_list()
			count += int(resource != null)
	return count
