// Noise that is fixed to the world, and textures that it keeps from repeating.

#include "lighting.gdshaderinc"

uniform sampler2D noise_texture : filter_linear_mipmap, repeat_enable;
// Occlusion, roughness and metalness.
uniform sampler2D orm_texture : filter_linear_mipmap, repeat_enable, hint_default_white;
// Blends shifted copies of the textures, which suits only those that have no lines in them.
uniform bool is_shuffled = false;

// How many shifted copies the range of the noise passes through, and a step that never lands on the same place twice.
const float COPIES = 7.0;
const vec2 COPY_SHIFT = vec2(0.755, 0.57);

// From -0.5 to 0.5, in blotches of under a metre, of a few, and of tens.
struct Blotches {
	vec4 fine;
	vec4 near;
	vec4 far;
};

Blotches blotches_at(vec3 global_at, vec3 facing) {
	vec3 place = in_world(vec4(global_at, 1.0));
	// Walls and cliffs are projected from the side, or they would be streaked.
	vec2 at = abs(facing.y) > 0.4 ? place.xz : (abs(facing.x) > abs(facing.z) ? place.zy : place.xy);
	vec2 turned = vec2(dot(at, vec2(0.8, 0.6)), dot(at, vec2(-0.6, 0.8)));
	return Blotches(
			texture(noise_texture, at / 5.299) - 0.5,
			texture(noise_texture, turned / 37.236) - 0.5,
			texture(noise_texture, at / 431.158) - 0.5);
}

// Reads a texture at some points along the longer side of the pixel, which keeps a road sharp at a grazing angle.
// A sampler's own anisotropic filter would do, but on a software renderer it is many times slower.
vec4 read_along(sampler2D map, vec2 uv, vec2 shift, int taps) {
	vec2 across = dFdx(uv);
	vec2 down = dFdy(uv);
	bool is_tall = length(down) > length(across);
	vec2 longer = (is_tall ? down : across) / float(taps);
	vec4 sum = vec4(0.0);
	for (int i = 0; i < taps; i++) {
		sum += textureGrad(map, uv + shift + longer * (float(i) - float(taps - 1) / 2.0), is_tall ? across : down, longer);
	}
	return sum / float(taps);
}

// Of the two copies that are read, each jumps to its next shift only where it has no weight.
vec4 read(sampler2D map, vec2 uv, Blotches blotches, int taps) {
	if (!is_shuffled) {
		return read_along(map, uv, vec2(0.0), taps);
	}
	float pair = (blotches.near.x + blotches.far.x) * COPIES / 2.0;
	vec4 even = read_along(map, uv, round(pair) * 2.0 * COPY_SHIFT, taps);
	vec4 odd = read_along(map, uv, (floor(pair) * 2.0 + 1.0) * COPY_SHIFT, taps);
	return mix(even, odd, smoothstep(0.17, 0.33, abs(pair - round(pair))));
}

// How far rain has filled the grain, and how much of that is a puddle.
vec2 soaking(Blotches blotches, vec3 facing) {
	float puddle = smoothstep(0.02, 0.16, blotches.near.x + 0.35 * blotches.fine.x);
	return vec2(weather_texel(0).y * smoothstep(0.6, 0.9, facing.y), puddle);
}
