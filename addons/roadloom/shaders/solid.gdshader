shader_type spatial;
render_mode diffuse_lambert;

#include "surface.gdshaderinc"
