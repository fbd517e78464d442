// What a material is given. docs/materials.md describes the names that lack `stoa_`.
flat in uint stoa_parameters;

float time;
vec2 size, screen_uv, world_position;
vec3 tint = vec3(1.0), normal = vec3(0.0, 0.0, 1.0);

float stoa_opacity = 1.0;
bool stoa_adds = false;
mat2 stoa_axes; // The ways on the screen in which u and v grow.

uint stoa_parameter(uint word) {
    return stoa_read(2, stoa_parameters + word / 4u)[word % 4u];
}

vec2 image_size(uint handle) {
    return vec2(handle & 0x7fffu, handle >> 15 & 0x7fffu);
}

// A stencil has a texel for each pixel, and a filter's rounding would let its neighbours through.
vec4 stoa_own_texel(sampler2D slot, vec2 point, bool whole) {
    vec2 sides = vec2(textureSize(slot, 0));
    return whole ? texelFetch(slot, ivec2(clamp(point * sides, vec2(0.0), sides - 1.0)), 0) : textureLod(slot, point / sides, 0.0);
}

#define OWN_SLOT(n) case n: return stoa_own_texel(stoa_textures[8 + n], point, whole);

vec4 image(uint handle, vec2 uv) {
    vec2 sides = image_size(handle);
    if (sides.x == 0.0) return vec4(0.0);
    // A stencil is a target, and an image is padded.
    bool whole = sides.x == 32767.0;
    vec2 point = whole ? vec2(uv.x, 1.0 - uv.y) : clamp(fract(uv) * sides, vec2(0.5), sides - 0.5);
    switch (int(handle >> 30)) {
        OWN_SLOT(0) OWN_SLOT(1) OWN_SLOT(2) OWN_SLOT(3)
    }
    return vec4(0.0);
}

void stoa_take_tint(vec4 premultiplied) {
    tint = premultiplied.rgb / max(premultiplied.a, 1e-6);
    stoa_opacity = premultiplied.a;
}

vec3 stoa_unmultiplied(vec4 colour) {
    return colour.rgb / max(colour.a, 1e-6);
}

// Each surface has stoa_begin(), which returns this pixel's uv, and stoa_stage0(), which is the first `pixel()`.
