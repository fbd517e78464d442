// Reading part of one of a batch's textures, for fragment shaders.
#ifndef TEXTURES
#define TEXTURES 8
#endif
uniform sampler2D stoa_textures[TEXTURES];
out vec4 stoa_colour;

// A sampler can only be picked by a constant.
#define SLOT(n) case n: return textureLod(stoa_textures[n], point / vec2(textureSize(stoa_textures[n], 0)), level);

vec4 stoa_fetch(uint slot, vec2 point, float level) {
    switch (int(slot)) {
        SLOT(0)
#ifndef ONE_TEXTURE
        SLOT(1) SLOT(2) SLOT(3) SLOT(4) SLOT(5) SLOT(6) SLOT(7)
#endif
    }
    return vec4(0.0);
}

// Reads only the texels of a level that lie wholly inside the cell, so nothing beside it can bleed in.
vec4 stoa_fetch_within(uint slot, vec2 point, vec2 low, vec2 high, float level) {
    float texel = float(1 << int(level));
    for (; level > 0.0 && any(lessThanEqual(floor(high / texel), ceil(low / texel))); level--) texel *= 0.5;
    return stoa_fetch(slot, clamp(point, (ceil(low / texel) + 0.5) * texel, (floor(high / texel) - 0.5) * texel), level);
}

vec2 stoa_texel; // Where stoa_sample() last read, for a normal map.

// The colour at `point` of the cell from `low` to `high`, all in texels from `origin`. `look` is an instance's.
vec4 stoa_sample(uint look, vec2 origin, vec2 point, vec2 low, vec2 high, vec2 per_pixel) {
    uint slot = look >> 5 & 7u;
    if ((stoa_states >> slot & 0x10000u) != 0u) {
        ivec2 square = ivec2(point / high * 4.0);
        return ((square.x + square.y) & 1) == 0 ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(0.2, 0.2, 0.2, 1.0);
    }
    // The last level is that of web/runtime/display/textures.ts.
    float level = clamp(log2(max(per_pixel.x, per_pixel.y)) - 0.01, 0.0, 6.0);
    // The nudge decides ties, as when pixel centres lie on the borders between texels.
    if (level == 0.0 && ((look & 16u) != 0u || stoa_pixel_perfect)) point = floor(point + 1.0 / 256.0) + 0.5;
    stoa_texel = origin + clamp(point, low + 0.5, high - 0.5);
    vec4 colour = vec4(0.0);
    for (float near = floor(level); near < level + 1.0; near++) {
        colour += stoa_fetch_within(slot, origin + point, origin + low, origin + high, near) * (1.0 - abs(level - near));
    }
    return colour;
}
