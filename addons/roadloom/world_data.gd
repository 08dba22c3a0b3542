@tool
class_name RoadloomWorldData
extends Resource
## What a build says of its whole world. [RoadloomWorld] hands it on in global space.

@export_storage var title: String
## Whom the map's data must be credited to.
@export_storage var credit: String
## The place in the world file that is the origin of the scene. It is 0 unless the whole world lies far from there.
@export_storage var origin_x_m: float
@export_storage var origin_z_m: float
@export_storage var wear: float
@export_storage var start: Transform3D
## Every material reads the weather from this one texture. `shaders/lighting.gdshaderinc` says what it holds.
@export_storage var weather_table: ImageTexture
@export_storage var noise_texture: Texture2D
## For some heights of the sun, the linear colours that [RoadloomDaylight] names.
@export_storage var sky_heights_deg: PackedFloat32Array
@export_storage var sky_colors: Array[PackedVector3Array]
## Each entry has some of the properties of a [RoadloomPlace].
@export_storage var doors: Array[Dictionary]
@export_storage var parking: Array[Dictionary]
