@tool
extends Node
## Frees its parent as soon as the same view has another node of the parent's class.


func _enter_tree() -> void:
	get_tree().node_added.connect(_give_way_to)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_give_way_to)


func _give_way_to(node: Node) -> void:
	if node != get_parent() and node.is_class(get_parent().get_class()) and node.get_viewport() == get_viewport():
		get_parent().queue_free()
