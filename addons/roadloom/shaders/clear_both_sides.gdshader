shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#define CLEAR
#include "surface.gdshaderinc"
