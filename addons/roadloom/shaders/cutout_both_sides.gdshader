shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#define CUTOUT
#include "surface.gdshaderinc"
