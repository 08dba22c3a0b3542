shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#include "surface.gdshaderinc"
