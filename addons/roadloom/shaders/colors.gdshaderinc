// The Compatibility renderer hands a shader its colours in sRGB, and takes them back so. The others use linear light.

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec3 to_linear(vec3 color) {
	return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, step(color, vec3(0.04045)));
}

vec3 from_linear(vec3 color) {
	return mix(1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, color * 12.92, step(color, vec3(0.0031308)));
}
#else
vec3 to_linear(vec3 color) {
	return color;
}

vec3 from_linear(vec3 color) {
	return color;
}
#endif
