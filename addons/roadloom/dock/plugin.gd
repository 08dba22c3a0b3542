@tool
extends EditorPlugin
## Adds the dock, and shows it the world of the scene that is open.

const Dock := preload("dock.gd")

var _holder: EditorDock


func _enter_tree() -> void:
	_holder = EditorDock.new()
	_holder.title = "Roadloom"
	_holder.default_slot = EditorDock.DOCK_SLOT_RIGHT_UL
	_holder.add_child(Dock.new())
	add_dock(_holder)


func _exit_tree() -> void:
	remove_dock(_holder)
	_holder.queue_free()
