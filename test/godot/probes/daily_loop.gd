@tool
extends Node
## In Godot's editor: makes unsaved changes to a scene, uses the dock, and tells what is left after a new build.

const Dock := preload("res://addons/roadloom/dock/dock.gd")


func _ready() -> void:
	if Engine.is_editor_hint() and OS.get_cmdline_user_args() and not Engine.has_meta("is_looping"):
		Engine.set_meta("is_looping", true)
		# The scene's own nodes may be made anew, so the work is done by a node outside it.
		var worker: Node = (get_script() as GDScript).new()
		get_tree().root.add_child.call_deferred(worker)
		worker.call_deferred("_run")


func _run() -> void:
	var options: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
	RenderingServer.render_loop_enabled = false
	var dock: Dock = null
	while not dock or dock.edit_button.disabled or EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().create_timer(0.2).timeout
		for node in get_tree().root.find_children("Roadloom", "VBoxContainer", true, false):
			dock = node as Dock
	var scene := EditorInterface.get_edited_scene_root()
	var unsaved := Node3D.new()
	unsaved.name = "Unsaved"
	scene.get_node("World").add_child(unsaved)
	unsaved.owner = scene
	EditorInterface.mark_scene_as_unsaved()
	var found := {"before": _look(options)}
	dock.edit_button.pressed.emit()
	while not (dock.log_view.get_parsed_text().contains("Watching") and dock.log_view.get_parsed_text().contains("http://")):
		await get_tree().process_frame
	var saves: Array = options["saves"]
	found["saves"] = []
	for save: String in saves:
		var input: String = options["input"]
		DirAccess.copy_absolute(save, input)
		if save == saves[-1]:
			dock.edit_button.pressed.emit()
			dock.rebuild_button.pressed.emit()
		var files: PackedStringArray = await dock.refreshed
		await get_tree().create_timer(0.2).timeout
		found["saves"] += [{"files": files, "after": _look(options)}]
	print("FOUND ", JSON.stringify(found))
	get_tree().quit()


func _look(options: Dictionary) -> Dictionary:
	var scene := EditorInterface.get_edited_scene_root()
	var path: String = options["mesh"]
	var road: MeshInstance3D = scene.get_node(path)
	var shape: CollisionShape3D = scene.get_node(path + "_collider/shape")
	return {
		"southM": (road.global_transform * road.get_aabb()).end.z,
		"solidSouthM": (shape.global_transform * shape.shape.get_debug_mesh().get_aabb()).end.z,
		"override": road.material_override.resource_name if road.material_override else "",
		"own": [scene.has_node("World/Unsaved"), road.has_node("Saved")],
		"meshes": road.get_parent().get_children().map(func(child: Node) -> String: return child.name),
	}
