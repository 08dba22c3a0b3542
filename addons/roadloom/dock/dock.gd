@tool
extends VBoxContainer
## Opens a world in Roadloom's editor, builds it again, and shows each new build in the open scenes.

signal refreshed(files: PackedStringArray)

const Build := preload("build.gd")
const Program := preload("program.gd")
const LOOK_EVERY_S := 0.5

var edit_button := Button.new()
var rebuild_button := Button.new()
var show_button := Button.new()
var log_view := RichTextLabel.new()

var _about := Label.new()
## Every build that has been in an open scene, by its folder, and the one that the buttons are for.
var _builds: Dictionary[String, Build] = {}
var _shown: Build
## The build that Roadloom's editor is open for. The builder then watches its world file.
var _edited: Build
var _editor := Program.new()
var _builder := Program.new()
var _is_building := false
## The files that a build has changed, and that the open scenes do not show yet.
var _unshown := PackedStringArray()
var _is_refreshing := false


func _ready() -> void:
	name = "Roadloom"
	_about.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	rebuild_button.text = "Rebuild"
	show_button.text = "Save scenes and show the new build"
	for button: Button in [edit_button, rebuild_button]:
		button.tooltip_text = "Each new build saves the open scenes, and opens them again."
	show_button.pressed.connect(_show_build)
	log_view.size_flags_vertical = Control.SIZE_EXPAND_FILL
	log_view.scroll_following = true
	log_view.selection_enabled = true
	edit_button.pressed.connect(_edit)
	rebuild_button.pressed.connect(_rebuild)
	var timer := Timer.new()
	timer.autostart = true
	timer.wait_time = LOOK_EVERY_S
	timer.timeout.connect(_look)
	for child: Node in [_about, edit_button, rebuild_button, show_button, log_view, timer]:
		add_child(child)
	_look()


func _exit_tree() -> void:
	_stop()


func _look() -> void:
	_shown = null
	for world: RoadloomWorld in get_tree().get_nodes_in_group(RoadloomWorld.GROUP):
		var folder := world.get_folder()
		if not _builds.has(folder):
			_builds[folder] = Build.new(folder)
		if not _shown or EditorInterface.get_selection().get_selected_nodes().has(world):
			_shown = _builds[folder]
	log_view.add_text(_editor.take_output() + _builder.take_output())
	if _edited and not _editor.is_running():
		_stop()
	var is_ours := _is_building
	_is_building = _builder.is_running()
	for folder in _builds:
		_unshown.append_array(_builds[folder].take_changes())
	# A build from a terminal waits for the button, since nobody has asked for the scenes to be saved.
	if _unshown and is_ours and not _is_refreshing:
		_show_build()
	_show_state()


func _show_state() -> void:
	var hindrance := _hindrance()
	var is_world_file := hindrance.is_empty() and _shown.input.get_extension().to_lower() == "json"
	_about.text = hindrance if hindrance else "%s, from %s" % [_shown.folder, _shown.input.get_file()]
	if hindrance.is_empty() and not is_world_file:
		_about.text += '\nTo edit a map, make a world file of it with "roadloom import", and build that.'
	edit_button.text = "Stop editing" if _edited else "Edit in Roadloom"
	edit_button.disabled = not _edited and (not is_world_file or _builder.is_running())
	show_button.visible = not _unshown.is_empty() and not _is_refreshing
	rebuild_button.disabled = not hindrance.is_empty() or _builder.is_running()


func _hindrance() -> String:
	if not _shown:
		return "Open a scene that holds a world.tscn."
	if not Program.is_known() or not FileAccess.file_exists(_shown.input):
		return 'Run "roadloom build --engine godot" into %s once on this machine.' % _shown.folder
	return ""


func _edit() -> void:
	if _edited:
		_stop()
	else:
		log_view.clear()
		_edited = _shown
		_editor.start(_shown.edit_arguments())
		_builder.start(_shown.build_arguments() + PackedStringArray(["--watch"]))
		_is_building = true
	_show_state()


func _rebuild() -> void:
	log_view.clear()
	_builder.start(_shown.build_arguments())
	_is_building = true
	_show_state()


func _stop() -> void:
	_edited = null
	_editor.stop()
	_builder.stop()


## Loads the files that have changed, and no others. The editor can show them only by opening its scenes again.
func _show_build() -> void:
	var files := _unshown
	_unshown = PackedStringArray()
	_is_refreshing = true
	var file_system := EditorInterface.get_resource_filesystem()
	file_system.scan()
	while file_system.is_scanning() or _lacks_import(files):
		await get_tree().process_frame
	# A scene is saved as its differences from the tiles that it was opened with, so this comes before they are replaced.
	EditorInterface.save_all_scenes()
	for file in files:
		if file.get_extension() in ["res", "scn"] and ResourceLoader.has_cached(file):
			ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_REPLACE)
	var scenes := PackedStringArray()
	for scene in EditorInterface.get_open_scene_roots():
		if scene.scene_file_path and (scene is RoadloomWorld or scene.find_children("*", "RoadloomWorld")):
			scenes.append(scene.scene_file_path)
	for scene in scenes:
		EditorInterface.reload_scene_from_path(scene)
	_is_refreshing = false
	refreshed.emit(files)


## Whether a new texture or model is still to be imported.
static func _lacks_import(files: PackedStringArray) -> bool:
	for file in files:
		if FileAccess.file_exists(file + ".import") and not FileAccess.get_file_as_string(file + ".import").contains("uid="):
			return true
	return false
