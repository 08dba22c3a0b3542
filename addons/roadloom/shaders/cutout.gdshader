shader_type spatial;
render_mode diffuse_lambert;

#define CUTOUT
#include "surface.gdshaderinc"
