shader_type spatial;
render_mode diffuse_lambert;

#define CLEAR
#include "surface.gdshaderinc"
